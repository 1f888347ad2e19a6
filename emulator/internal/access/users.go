package access

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// A membership has the ID of its person.
const membershipKind = "user"

func init() {
	kit.NG.Handle("POST /ng/api/user/users", addUsers)
	kit.NG.Handle("POST /ng/api/user/aggregate", searchUsers)
	kit.NG.Handle("PUT /ng/api/user/add-user-to-groups/{id}", addUserToGroups)
	kit.NG.Handle("DELETE /ng/api/user/{id}", removeUser)
	kit.NG.Handle("DELETE /ng/api/user-groups/{id}/member/{user}", kit.WithRecord(userGroups.Find, leaveGroup))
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
		if c.Store.Has(key) {
			outcomes[fmt.Sprint(email)] = "USER_ALREADY_ADDED"
			continue
		}
		outcomes[fmt.Sprint(email)] = "USER_ADDED_SUCCESSFULLY"
		c.Store.Put(&kit.Record{Key: key, Data: who.Data})
		joinGroups(c, who.ID, kit.Items(body, "userGroups"))
		for _, binding := range kit.Children(body, "roleBindings") {
			// A binding that cannot be granted does not undo the membership.
			_, _ = assignments.Insert(c, kit.Doc{
				"roleIdentifier": binding["roleIdentifier"], "resourceGroupIdentifier": binding["resourceGroupIdentifier"],
				"principal": kit.Doc{"type": "USER", "identifier": who.ID},
			})
		}
	}
	return kit.Doc{"addUserResponseMap": outcomes}, nil
}

func searchUsers(c *kit.Call) (any, error) {
	term := strings.ToLower(c.Query.Get("searchTerm"))
	return c.Page(c.Store.Select(membershipKind, func(r *kit.Record) bool {
		return r.Scope == c.Scope && strings.Contains(kit.Text(r.Data, "email"), term)
	}), func(c *kit.Call, r *kit.Record) any {
		grants := []any{}
		for _, grant := range grantsOf(c, r.ID) {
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
	for _, group := range c.Store.List(userGroups.Kind, c.Scope) {
		setMember(c, group.Clone(), id, false)
	}
	for _, grant := range grantsOf(c, id) {
		c.Store.Delete(grant.Key)
	}
	return c.Store.Delete(c.Scope.Key(membershipKind, id)), nil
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

func grantsOf(c *kit.Call, user string) []*kit.Record {
	return c.Store.Select(assignments.Kind, func(r *kit.Record) bool {
		return r.Scope == c.Scope && kit.Text(r.Data, "principal.identifier") == user
	})
}
