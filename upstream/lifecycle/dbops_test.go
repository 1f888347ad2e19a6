package lifecycle

import "testing"

func TestDatabaseInputsCanBeRemoved(t *testing.T) {
	for name, inputs := range map[string]Doc{
		"db_schema":   {"tags": []any{"team:web"}, "service": "storefront"},
		"db_instance": {"tags": []any{"team:web"}, "context": "staging", "substitute_properties": Doc{"owner": "shop"}, "branch": "main"},
	} {
		for input := range inputs {
			t.Run(name+"/"+input, func(t *testing.T) {
				f := newExample(t, "platform_"+name)
				f.config = f.configWith(inputs)
				f.converge(f.converge(State{}, nil), Doc{input: nil})
			})
		}
	}
}

func TestDatabaseInstanceMovesFromABranchToATag(t *testing.T) {
	f := newExample(t, "platform_db_instance")
	f.converge(f.converge(State{}, nil), Doc{"branch": nil, "git_tag": "v1"})
	f.wantAllStored("db_instance", "branch", "<nil>")
}

func TestDatabaseSchemaWarnsOfAnotherMigrationTool(t *testing.T) {
	f := newExample(t, "platform_db_schema")
	state := f.converge(State{}, nil)
	f.plan(state, f.configWith(Doc{"migration_type": "Flyway"}))
	f.wantMessage("`migration_type` goes from")
	f.apply(state, Doc{"migration_type": "Flyway"})
	f.wantAllStored("db_schema", "migrationType", "Liquibase")
}
