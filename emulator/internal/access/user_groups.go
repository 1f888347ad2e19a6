package access

import (
	"fmt"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// userGroups stores members by ID, as the first version of the API names them.
var userGroups = &kit.Collection{
	Family: kit.NG, Kind: "user_group",
	Path:     "/ng/api/user-groups",
	Routes:   kit.Routes{Read: "-", Update: "PUT /ng/api/user-groups", Delete: "-"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name"},
	Defaults: kit.Doc{"users": []any{}, "notificationConfigs": []any{}, "tags": kit.Doc{}, "ssoLinked": false},
	Prepare:  checkEntity,
	Filter:   kit.Search,
}

func init() {
	userGroups.Serve()
	kit.NG.WithMissing(200, "").Handle("GET /ng/api/user-groups/{id}", userGroups.Read)
	kit.NG.Handle("DELETE /ng/api/user-groups/{id}", userGroups.DeleteAndReturn)

	v2 := *userGroups
	v2.Path, v2.Routes = "/ng/api/v2/user-groups", kit.Routes{Update: "PUT /ng/api/v2/user-groups", Delete: "-", List: "-"}
	v2.Prepare = func(c *kit.Call, r, old *kit.Record) error {
		if err := checkEntity(c, r, old); err != nil {
			return err
		}
		users := kit.Items(r.Data, "users")
		for i, email := range users {
			users[i] = personWith(c, fmt.Sprint(email)).ID
		}
		return nil
	}
	v2.Reply = func(c *kit.Call, r *kit.Record) any {
		users := kit.Items(r.Data, "users")
		for i, id := range users {
			users[i] = kit.Doc{"id": id, "email": person(c, fmt.Sprint(id))["email"]}
		}
		return r.Data
	}
	v2.Serve()
}
