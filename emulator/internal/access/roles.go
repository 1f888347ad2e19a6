package access

import (
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var roles = &kit.Collection{
	Family: kit.NG, Kind: "role",
	Path:     "/authz/api/roles",
	Routes:   kit.Routes{Delete: "-"},
	Required: []string{"name"},
	Defaults: kit.Doc{"permissions": []any{}, "tags": kit.Doc{}},
	Prepare:  prepareCustom,
	Filter:   kit.Search,
	Reply:    replyWithScope("role"),
}

func init() {
	roles.Serve()
	kit.NG.Handle("DELETE /authz/api/roles/{id}", roles.DeleteAndReturn)
	kit.Seed(func(s *kit.Store, scope kit.Scope) {
		level := levelOf(scope)
		for _, role := range []string{"Admin", "Viewer"} {
			id, name := "_"+level+"_"+strings.ToLower(role), strings.ToUpper(level[:1])+level[1:]+" "+role
			s.Provide(scope.Key(roles.Kind, id), kit.Doc{"identifier": id, "name": name, "allowedScopeLevels": []any{level}})
		}
	})
}

func levelOf(scope kit.Scope) string { return scope.Holder().Kind }

// isManaged tells the roles, resource groups and user groups that Harness provides. The emulator holds only some of them.
func isManaged(id string) bool { return strings.HasPrefix(id, "_") }

// prepareCustom applies what a user's roles and resource groups share.
func prepareCustom(_ *kit.Call, r, _ *kit.Record) error {
	if isManaged(r.ID) {
		return kit.Invalid("identifier [%s] must not start with _", r.ID)
	}
	if len(kit.Items(r.Data, "allowedScopeLevels")) == 0 {
		r.Data["allowedScopeLevels"] = []any{levelOf(r.Scope)}
	}
	return nil
}

// replyWithScope is the reply of the access control service, which gives the scope beside the object.
func replyWithScope(wrapper string) func(*kit.Call, *kit.Record) any {
	return func(_ *kit.Call, r *kit.Record) any {
		return kit.Doc{
			wrapper: r.Data, "harnessManaged": r.BuiltIn, "createdAt": r.CreatedAt, "lastModifiedAt": r.UpdatedAt,
			"scope": r.Identifiers(),
		}
	}
}
