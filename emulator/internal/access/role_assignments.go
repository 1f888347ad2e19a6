package access

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var assignments = &kit.Collection{
	Family: kit.NG, Kind: "role_assignment",
	Path:     "/authz/api/roleassignments",
	Routes:   kit.Routes{Update: "-", Delete: "-"},
	NewID:    func(s *kit.Store, kind string) string { return "role_assignment_" + kit.UID(s, kind) },
	Required: []string{"resourceGroupIdentifier", "principal.identifier", "principal.type"},
	Defaults: kit.Doc{"disabled": false},
	Prepare:  prepareAssignment,
	Reply:    replyWithScope("roleAssignment"),
}

func init() {
	assignments.Serve()
	refusingMissing(kit.NG, "INVALID_REQUEST", "Invalid %[1]s [%[2]s]"). // RoleAssignmentResourceImpl
										Handle("DELETE /authz/api/roleassignments/{id}", assignments.DeleteAndReturn)
}

func prepareAssignment(c *kit.Call, r, _ *kit.Record) error {
	role := cmp.Or(kit.Text(r.Data, "roleIdentifier"), kit.Text(r.Data, "roleReference.identifier"))
	r.Data["roleIdentifier"] = role
	r.Data["managed"] = false // whatever the request says (RoleAssignmentDTOMapper)
	if err := kit.Require(r.Data, "roleIdentifier"); err != nil {
		return err
	}
	needed := [][2]string{{roles.Kind, role}, {resourceGroups.Kind, kit.Text(r.Data, "resourceGroupIdentifier")}}
	kinds := map[string]string{"USER_GROUP": userGroups.Kind, "SERVICE_ACCOUNT": serviceAccounts.Kind}
	if kind := kinds[kit.Text(r.Data, "principal.type")]; kind != "" {
		needed = append(needed, [2]string{kind, kit.Text(r.Data, "principal.identifier")})
		kit.Set(r.Data, "principal.scopeLevel", cmp.Or(kit.Text(r.Data, "principal.scopeLevel"), levelOf(r.Scope)))
	} else {
		kit.Unset(r.Data, "principal.scopeLevel") // RoleAssignmentApiUtils
	}
	for _, need := range needed {
		kind, id := need[0], need[1]
		inReach := func(scope kit.Scope) bool { return c.Store.Has(scope.Key(kind, id)) }
		if !isManaged(id) && !slices.ContainsFunc([]kit.Scope{r.Scope, {Account: r.Account, Org: r.Org}, {Account: r.Account}}, inReach) {
			return kit.Invalid("There is no %s [%s] in this scope or above it", kind, id)
		}
	}
	grant := []string{"roleIdentifier", "resourceGroupIdentifier", "principal.type", "principal.identifier", "principal.scopeLevel"}
	if other := c.Store.Conflicting(r, grant...); other != nil {
		return kit.Duplicate("Role assignment [%s] with the same role, resource group and principal already exists", other.ID)
	}
	return nil
}
