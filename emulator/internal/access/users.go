package access

import (
	"cmp"
	"fmt"
	"net/http"
	"regexp"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// A membership has the ID of its person.
const membershipKind = "user"

func init() {
	kit.NG.Handle("POST /ng/api/user/users", addUsers)
	kit.NG.Handle("POST /ng/api/user/aggregate", searchUsers)
	kit.NG.Handle("PUT /ng/api/user/add-user-to-groups/{id}", addUserToGroups)
	kit.NG.Handle("DELETE /ng/api/user/{id}", removeUser)
	kit.NG.Handle("GET /ng/api/user/currentUser", func(c *kit.Call) (any, error) {
		return kit.Doc{
			"uuid": keyOwner, "name": "Administrator", "email": "admin@example.com",
			"defaultAccountId": c.Scope.Account, "admin": true, "emailVerified": true,
		}, nil
	})
}

// keyOwner is the ID of the user whom every API key stands for.
const keyOwner = "emulated_admin"

// addUsers acts as in an account that accepts invitations automatically.
func addUsers(c *kit.Call) (any, error) {
	body, err := c.JSON()
	if err = cmp.Or(err, c.CheckScope(c.Scope)); err != nil {
		return nil, err
	}
	outcomes := kit.Doc{}
	for _, email := range kit.Items(body, "emails") {
		who := personWith(c, fmt.Sprint(email))
		key := c.Scope.Key(membershipKind, who.ID)
		// A member gets the groups and roles too, and whoever joins a scope joins those above it (NgUserServiceImpl).
		outcomes[fmt.Sprint(email)] = "USER_ALREADY_ADDED"
		if !c.Store.Has(key) {
			outcomes[fmt.Sprint(email)] = "USER_ADDED_SUCCESSFULLY"
			c.Store.Put(&kit.Record{Key: key, Data: who.Data})
		}
		for _, wider := range []kit.Scope{{Account: key.Account, Org: key.Org}, {Account: key.Account}} {
			c.Store.Provide(wider.Key(membershipKind, who.ID), who.Data)
		}
		joinGroups(c, who.ID, kit.Items(body, "userGroups"))
		for _, binding := range kit.Children(body, "roleBindings") {
			// A binding that cannot be granted does not undo the membership.
			group := cmp.Or(kit.Text(binding, "resourceGroupIdentifier"), allResourcesOf(c.Scope)) // RoleBindingMapper
			_, _ = assignments.Insert(c, kit.Doc{
				"roleIdentifier": binding["roleIdentifier"], "resourceGroupIdentifier": group,
				"principal": kit.Doc{"type": "USER", "identifier": who.ID},
			})
		}
	}
	return kit.Doc{"addUserResponseMap": outcomes}, nil
}

// searchTerm is a regular expression to NgUserServiceImpl and UserGroupServiceImpl.
func searchTerm(c *kit.Call) (*regexp.Regexp, error) {
	return regexp.Compile("(?i)" + c.Query.Get("searchTerm"))
}

func searchUsers(c *kit.Call) (any, error) {
	term, err := searchTerm(c)
	if err != nil {
		return nil, err
	}
	return c.Page(c.Store.Select(membershipKind, func(r *kit.Record) bool {
		return r.Scope == c.Scope && (term.MatchString(kit.Text(r.Data, "email")) || term.MatchString(kit.Text(r.Data, "name")))
	}), func(c *kit.Call, r *kit.Record) any {
		grants := []any{}
		for _, grant := range grantsOf(c, r) {
			grants = append(grants, kit.Doc{
				"identifier": grant.ID, "roleIdentifier": grant.Data["roleIdentifier"],
				"resourceGroupIdentifier": grant.Data["resourceGroupIdentifier"],
			})
		}
		return kit.Doc{"user": r.Data, "roleAssignmentMetadata": grants}
	})
}

func addUserToGroups(c *kit.Call) (any, error) {
	body, err := c.JSON()
	if err = cmp.Or(err, checkMember(c)); err != nil {
		return nil, err
	}
	joinGroups(c, c.Param("id"), kit.Items(body, "userGroupIdsToAdd"))
	return true, nil
}

func removeUser(c *kit.Call) (any, error) {
	if err := checkMember(c); err != nil {
		return nil, err
	}
	id := c.Param("id")
	// Whoever leaves a scope leaves those below it (NgUserServiceImpl).
	for _, membership := range c.Store.Select(membershipKind, func(r *kit.Record) bool { return r.ID == id && c.Scope.Contains(r.Scope) }) {
		for _, group := range c.Store.List(userGroups.Kind, membership.Scope) {
			setMember(c, group.Clone(), id, false)
		}
		for _, grant := range grantsOf(c, membership) {
			c.Store.Delete(grant.Key)
		}
		c.Store.Delete(membership.Key)
	}
	return true, nil
}

func checkMember(c *kit.Call) error {
	if !c.Store.Has(c.Scope.Key(membershipKind, c.Param("id"))) {
		return kit.Fail(http.StatusUnauthorized, "USER_DOES_NOT_EXIST", "User does not exist")
	}
	return nil
}

// joinGroups passes over groups that do not exist, as Harness does.
func joinGroups(c *kit.Call, user string, groups []any) {
	for _, id := range groups {
		if group := c.Store.Get(c.Scope.Key(userGroups.Kind, fmt.Sprint(id))); group != nil {
			setMember(c, group, user, true)
		}
	}
}

func leaveGroup(c *kit.Call, group *kit.Record) (any, error) {
	if group.BuiltIn {
		return nil, kit.Invalid("user group [%s] holds every member of its scope", group.ID)
	}
	return setMember(c, group, c.Param("user"), false), nil
}

func setMember(c *kit.Call, group *kit.Record, user string, belongs bool) kit.Doc {
	members := slices.DeleteFunc(kit.Items(group.Data, "users"), func(member any) bool { return member == user })
	if belongs {
		members = append(members, user)
	}
	group.Data["users"] = members
	c.Store.Put(group)
	return group.Data
}

func grantsOf(c *kit.Call, membership *kit.Record) []*kit.Record {
	return c.Store.Select(assignments.Kind, func(r *kit.Record) bool {
		return r.Scope == membership.Scope && kit.Text(r.Data, "principal.identifier") == membership.ID
	})
}
