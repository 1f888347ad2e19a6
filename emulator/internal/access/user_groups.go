package access

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// userGroups stores members by ID, as the first version of the API names them.
var userGroups = &kit.Collection{
	Family: kit.NG, Kind: "user_group",
	Path:     "/ng/api/user-groups",
	Routes:   kit.Routes{List: "-", Update: "PUT /ng/api/user-groups", Delete: "-"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name"},
	Defaults: kit.Doc{"users": []any{}, "notificationConfigs": []any{}, "tags": kit.Doc{}, "ssoLinked": false},
	Prepare:  prepareUserGroup,
	Reply:    func(c *kit.Call, r *kit.Record) any { return withAllUsers(c, r) },
}

func init() {
	userGroups.Serve()
	kit.NG.Handle("GET /ng/api/user-groups", func(c *kit.Call) (any, error) {
		term, err := searchTerm(c)
		if err != nil {
			return nil, err
		}
		return c.Page(c.Store.Select(userGroups.Kind, func(r *kit.Record) bool {
			return r.Scope == c.Scope && term.MatchString(kit.Text(r.Data, "name"))
		}), userGroups.Render)
	})
	removals := refusingMissing(kit.NG, "USER_GROUP_ERROR", "The scope has no %[1]s [%[2]s]") // UserGroupServiceImpl
	removals.Handle("DELETE /ng/api/user-groups/{id}/member/{user}", kit.WithRecord(findOwnGroup, leaveGroup))
	removals.Handle("DELETE /ng/api/user-groups/{id}", kit.WithRecord(findOwnGroup, func(c *kit.Call, _ *kit.Record) (any, error) {
		return userGroups.DeleteAndReturn(c)
	}))
	kit.Seed(func(s *kit.Store, scope kit.Scope) { // DefaultUserGroupServiceImpl
		id, group := "_"+levelOf(scope)+"_all_users", scope.Identifiers()
		group["identifier"], group["name"], group["harnessManaged"] = id, "All "+capitalised(levelOf(scope))+" Users", true
		s.Provide(scope.Key(userGroups.Kind, id), group)
	})
	serveUserGroupsByEmail()
}

func serveUserGroupsByEmail() {
	v2 := *userGroups
	v2.Path, v2.Routes = "/ng/api/v2/user-groups", kit.Routes{Update: "PUT /ng/api/v2/user-groups", Delete: "-", List: "-"}
	v2.Prepare = func(c *kit.Call, r, old *kit.Record) error {
		r.Data["users"] = usersAskedFor(c)
		return prepareUserGroup(c, r, old)
	}
	v2.Reply = func(c *kit.Call, r *kit.Record) any {
		users := kit.Items(withAllUsers(c, r), "users")
		if c.Request.Method != http.MethodGet { // UserGroupResourceV2 repeats those asked for, even if they were left out
			users = usersAskedFor(c)
		}
		members := []any{}
		for _, id := range users {
			members = append(members, kit.Doc{"id": id, "email": person(c, fmt.Sprint(id))["email"]})
		}
		r.Data["users"] = members
		return r.Data
	}
	v2.Serve()
}

// usersAskedFor gives the IDs of the addresses in a request of the second version.
func usersAskedFor(c *kit.Call) []any {
	body, _ := c.JSON()
	ids := []any{}
	for _, email := range kit.Items(body, "users") {
		ids = append(ids, personWith(c, fmt.Sprint(email)).ID)
	}
	return ids
}

// withAllUsers gives Harness's own group the members of its scope.
func withAllUsers(c *kit.Call, r *kit.Record) kit.Doc {
	if r.BuiltIn {
		users := []any{}
		for _, membership := range c.Store.List(membershipKind, r.Scope) {
			users = append(users, membership.ID)
		}
		r.Data["users"] = users
	}
	return r.Data
}

// findOwnGroup refuses a group that another system provisions (UserGroupResource).
func findOwnGroup(c *kit.Call) (*kit.Record, error) {
	group, err := userGroups.Find(c)
	if err == nil && group.Data["externallyManaged"] == true {
		return nil, kit.Invalid("user group [%s] is externally managed", group.ID)
	}
	return group, err
}

// prepareUserGroup follows UserGroupServiceImpl, which silently leaves out whoever is no member of the scope.
// Someone who never joined the emulated account is taken to be a member of all its scopes.
func prepareUserGroup(c *kit.Call, r, old *kit.Record) error {
	users := kit.Items(r.Data, "users")
	if old != nil && old.Data["externallyManaged"] == true &&
		(r.Data["name"] != old.Data["name"] || !slices.Equal(sortedTexts(users), sortedTexts(kit.Items(old.Data, "users")))) {
		return kit.Invalid("user group [%s] is externally managed, so its name and members cannot change", r.ID)
	}
	r.Data["users"] = slices.DeleteFunc(users, func(id any) bool {
		joined := func(scope kit.Scope) bool { return c.Store.Has(scope.Key(membershipKind, fmt.Sprint(id))) }
		return joined(kit.Scope{Account: r.Account}) && !joined(r.Scope)
	})
	return checkEntity(c, r, old)
}

func sortedTexts(items []any) (texts []string) {
	for _, item := range items {
		texts = append(texts, fmt.Sprint(item))
	}
	slices.Sort(texts)
	return texts
}
