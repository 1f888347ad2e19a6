package access

import (
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var roles = &kit.Collection{
	Family: kit.NG, Kind: "role",
	Path:     "/authz/api/roles",
	Routes:   kit.Routes{Read: "-", List: "-", Update: "-", Delete: "-"},
	Required: []string{"name"},
	Defaults: kit.Doc{"permissions": []any{}, "tags": kit.Doc{}},
	Prepare:  prepareRole,
	Reply:    replyWithScope("role"),
}

func init() {
	roles.Serve()
	serveWithManaged(roles, managedRoles)
	writes := refusingMissing(kit.NG, "INVALID_REQUEST", "The scope has no custom %[1]s [%[2]s]") // RoleServiceImpl
	writes.Handle("PUT /authz/api/roles/{id}", roles.Update)
	writes.Handle("DELETE /authz/api/roles/{id}", roles.DeleteAndReturn)
}

// prepareRole allows a role only its own level, which a create fills in and an update must repeat (RoleServiceImpl).
func prepareRole(_ *kit.Call, r, old *kit.Record) error {
	own := []any{levelOf(r.Scope)}
	if old == nil && len(kit.Items(r.Data, "allowedScopeLevels")) == 0 {
		r.Data["allowedScopeLevels"] = own
	} else if old != nil {
		own = kit.Items(old.Data, "allowedScopeLevels")
	}
	if !slices.Equal(kit.Items(r.Data, "allowedScopeLevels"), own) {
		return kit.Invalid("allowedScopeLevels of this role must be %v", own)
	}
	return checkCustom(r)
}

func checkCustom(r *kit.Record) error {
	if isManaged(r.ID) {
		return kit.Invalid("identifier [%s] must not start with _", r.ID)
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
