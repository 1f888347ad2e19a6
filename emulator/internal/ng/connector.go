package ng

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

var connectors = &kit.Collection{
	Family: kit.NG, Kind: "connector", Wrapper: "connector",
	Path:     "/ng/api/connectors",
	Routes:   kit.Routes{Update: "PUT /ng/api/connectors"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "type", "spec"},
	Defaults: kit.Doc{"description": "", "tags": kit.Doc{}},
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if old != nil && kit.Text(old.Data, "type") != kit.Text(r.Data, "type") {
			return kit.Invalid("the type of connector [%s] cannot be changed", r.ID)
		}
		return kit.CheckIdentifier(c, r, old)
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		r.Data["accountIdentifier"] = r.Account
		return kit.Doc{"connector": r.Data, "createdAt": r.CreatedAt, "lastModifiedAt": r.UpdatedAt, "harnessManaged": r.BuiltIn}
	},
	Filter: func(c *kit.Call, r *kit.Record) bool {
		return kit.Search(c, r) && kit.Among(c.Query["type"], kit.Text(r.Data, "type"))
	},
}

func init() {
	connectors.Serve()
	kit.NG.Handle("POST /ng/api/connectors/listV2", searchConnectors)
	kit.Seed(func(s *kit.Store, scope kit.Scope) {
		const id = "harnessSecretManager"
		manager := kit.Doc{"identifier": id, "name": "Harness Built-in Secret Manager", "type": "GcpKms", "spec": kit.Doc{"default": true}}
		for field, value := range map[string]string{connectors.OrgField: scope.Org, connectors.ProjectField: scope.Project} {
			if value != "" {
				manager[field] = value
			}
		}
		s.Provide(scope.Key(connectors.Kind, id), manager)
	})
}

func searchConnectors(c *kit.Call) (any, error) {
	filter, err := c.JSON()
	if err != nil {
		return nil, err
	}
	inherited := c.Query.Get("includeAllConnectorsAvailableAtScope") == "true"
	return c.Page(c.Store.Select(connectors.Kind, func(r *kit.Record) bool {
		return (r.Scope == c.Scope || inherited && r.Contains(c.Scope)) && kit.Search(c, r) &&
			kit.Among(kit.Items(filter, "connectorIdentifiers"), r.ID) &&
			kit.Among(kit.Items(filter, "connectorNames"), kit.Text(r.Data, "name")) &&
			kit.Among(kit.Items(filter, "types"), kit.Text(r.Data, "type"))
	}), connectors.Render)
}
