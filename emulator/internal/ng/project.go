package ng

import (
	"cmp"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var projects = &kit.Collection{
	Family: projectFamily(), Kind: kit.ProjectKind, Wrapper: "project",
	Path:     "/ng/api/projects",
	Routes:   kit.Routes{List: "-"},
	OrgField: "orgIdentifier",
	Required: []string{"name"},
	Defaults: kit.Doc{"color": "#0063F7", "modules": []any{}, "description": "", "tags": kit.Doc{}},
	Prepare:  checkOrgOrProject,
}

func init() {
	projects.Serve()
	kit.NG.Handle("GET /ng/api/projects", listProjects)
	kit.NG.Handle("GET /ng/api/projects/list", listProjects)
}

// projectFamily falls back to the default organization.
func projectFamily() kit.Family {
	family := kit.NG
	family.Scope = func(c *kit.Call) error {
		c.Scope.Org, c.Scope.Project = cmp.Or(c.Scope.Org, defaultOrg), ""
		return nil
	}
	return family
}

// listProjects spans the account unless the query names organizations.
func listProjects(c *kit.Call) (any, error) {
	module, wanted := c.Query.Get("moduleType"), c.Query.Get("hasModule") != "false"
	return c.Page(c.Store.Select(kit.ProjectKind, func(r *kit.Record) bool {
		return c.Scope.Contains(r.Scope) && kit.Among(c.Query["orgIdentifiers"], r.Org) && kit.SearchIdentifiers(c, r) &&
			(module == "" || slices.Contains(kit.Items(r.Data, "modules"), any(module)) == wanted)
	}), projects.Render)
}
