package cd

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/emulator/internal/gitx"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var pagedBySize = kit.NG.WithPaging(kit.NGPaging.Named("page", "size"))

var (
	services = &kit.Collection{Kind: "service", Path: "/ng/api/servicesV2", Required: []string{"name"}}

	environments = &kit.Collection{
		Kind: "environment", Path: "/ng/api/environmentsV2", Required: []string{"name", "type"}, Defaults: kit.Doc{"color": "#0063F7"},
	}

	infrastructures = &kit.Collection{
		Kind: "infrastructure", Path: "/ng/api/infrastructures", Required: []string{"name", "yaml"},
		Parent: environments, ParentParam: "environmentRef",
	}
)

func init() {
	serveEntity(services, "service", "identifier")
	serveEntity(environments, "environment", "envIdentifier")
	serveEntity(infrastructures, "infrastructureDefinition", "identifier")
}

// yamlFields lists the fields that both a request and its YAML have.
var yamlFields = []string{"name", "identifier", "description", "tags", "type", "orgIdentifier", "projectIdentifier", "environmentRef"}

// serveEntity completes and serves a collection of flat requests that hold YAML. An import's reply has the ID in a field.
func serveEntity(col *kit.Collection, root, importedField string) {
	entity := gitx.Entity{Collection: col, YAML: "yaml", FromFile: func(_ *kit.Call, content string) (kit.Doc, error) {
		definition, err := gitx.Definition(content, root)
		return gitx.Pick(definition, yamlFields...), err
	}}
	col.Family, col.Filter, col.Routes.Update = pagedBySize, kit.Search, "PUT "+col.Path
	col.Family.Scope = func(c *kit.Call) error {
		c.Query.Set("environmentRef", c.Query.Get("environmentIdentifier"))
		return nil
	}
	col.OrgField, col.ProjectField = "orgIdentifier", "projectIdentifier"
	col.Prepare = func(_ *kit.Call, r, _ *kit.Record) error { return completeFromYAML(r, root) }
	col.Reply = func(c *kit.Call, r *kit.Record) any {
		entity.Describe(c, r, "entityGitDetails")
		r.Data["accountId"] = r.Account
		return kit.Doc{col.Kind: r.Data, "createdAt": r.CreatedAt, "lastModifiedAt": r.UpdatedAt}
	}
	entity.Serve("GET " + col.Path + "/{id}")
	col.Family.Handle("PUT "+col.Path+"/{id}/update-git-metadata", func(c *kit.Call) (any, error) { return gitx.Move(c, col.Key(c)) })
	col.Family.Handle("POST "+col.Path+"/import", func(c *kit.Call) (any, error) {
		r, err := entity.Import(c)
		if err != nil {
			return nil, err
		}
		return kit.Doc{importedField: r.ID}, nil
	})
}

// completeFromYAML writes the YAML of a request that has none, and takes from it what only it says.
func completeFromYAML(r *kit.Record, root string) error {
	if kit.Text(r.Data, "yaml") == "" {
		var text strings.Builder
		encoder := yaml.NewEncoder(&text)
		encoder.SetIndent(2)
		if err := encoder.Encode(kit.Doc{root: gitx.Pick(r.Data, yamlFields...)}); err != nil {
			return err
		}
		r.Data["yaml"] = text.String()
	}
	definition, err := gitx.CheckDefinition(r, kit.Text(r.Data, "yaml"), root)
	if r.Parent != "" {
		r.Data["type"] = cmp.Or(kit.Text(definition, "type"), kit.Text(r.Data, "type"))
		r.Data["environmentRef"], r.Data["deploymentType"] = r.Parent, definition["deploymentType"]
	}
	return err
}
