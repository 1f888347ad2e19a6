package dbops

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const schemasPath = "/v1/orgs/{org}/projects/{project}/dbschema"

var family = kit.Family{NeedsAccount: true, Created: 201, Failure: kit.PlainError, Paging: kit.V1Paging}

var schemas = &kit.Collection{
	Family: family, Kind: "db_schema",
	Path: schemasPath,
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if old != nil {
			delete(r.Data, "migrationType") // the API description's DBSchemaUpdateRequest has none
			keepOmitted(r.Data, old.Data, "changelog", "changeLogScript")
		}
		keepOmitted(r.Data, kit.Doc{"type": "Repository", "migrationType": "Liquibase", "usePercona": false})
		return cmp.Or(kit.Require(r.Data, "name"), kit.CheckIdentifier(c, r, old))
	},
	Reply: kit.CreatedAndUpdated.Reply,
}

var instances = &kit.Collection{
	Family: family, Kind: "db_instance",
	Path:   schemasPath + "/{dbschema}/instance",
	Routes: kit.Routes{List: "POST " + schemasPath + "/{dbschema}/instancelist"},
	Parent: schemas, ParentParam: "dbschema",
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if old != nil {
			// A revision displaces the others in the official provider's TestAccResourceDBInstanceTransitionRevisionStrategy.
			keepOmitted(r.Data, old.Data, "branch", "commitSha", "gitTag")
		}
		return cmp.Or(kit.Require(r.Data, "name", "connector"), kit.CheckIdentifier(c, r, old))
	},
	Reply: kit.CreatedAndUpdated.Reply,
}

// keepOmitted makes a PUT partial (harness/mcp-server, src/registry/toolsets/dbops.ts). One of the rivals displaces the others.
func keepOmitted(doc, held kit.Doc, rivals ...string) {
	chosen := slices.ContainsFunc(rivals, func(field string) bool { return doc[field] != nil })
	for field, value := range held {
		if !chosen || !slices.Contains(rivals, field) {
			kit.SetDefault(doc, field, value)
		}
	}
}

func init() {
	schemas.Serve()
	instances.Serve()
}
