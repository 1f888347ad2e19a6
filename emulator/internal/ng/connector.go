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
		if err := kit.CheckIdentifier(c, r, old); err != nil {
			return err
		}
		return completeSpec(kit.Text(r.Data, "type"), kit.Child(r.Data, "spec"))
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		r.Data["accountIdentifier"] = r.Account
		// A kind of credential that has no settings gets a null, which Harness's own Go client counts on.
		if credential := kit.Child(r.Data, "spec.credential"); len(credential) > 0 && credential["spec"] == nil {
			credential["spec"] = nil
		}
		return kit.Doc{"connector": r.Data, "createdAt": r.CreatedAt, "lastModifiedAt": r.UpdatedAt, "harnessManaged": r.BuiltIn}
	},
	Filter: func(c *kit.Call, r *kit.Record) bool {
		return kit.Search(c, r) && kit.Among(c.Query["type"], kit.Text(r.Data, "type"))
	},
}

func init() {
	connectors.Serve()
	kit.NG.Handle("POST /ng/api/connectors/listV2", searchConnectors)
	kit.NG.Handle("GET /ng/api/connectors/{id}/gcp-projects", kit.WithRecord(connectors.Find, listGCPProjects))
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

// listGCPProjects stands in for Google Cloud with the objects of kind "gcp_project" whose parent is the connector.
func listGCPProjects(c *kit.Call, connector *kit.Record) (any, error) {
	if kind := kit.Text(connector.Data, "type"); kind != "Gcp" && kind != "GcpSecretManager" {
		return nil, kit.Invalid("connector [%s] is of type %s, which has no Google Cloud projects", connector.ID, kind)
	}
	projects := []any{}
	for _, project := range c.Store.List("gcp_project", connector.Scope) {
		if project.Parent == connector.ID {
			projects = append(projects, kit.Doc{"id": project.ID, "name": project.Data["name"]})
		}
	}
	return kit.Doc{"projects": projects}, nil
}
