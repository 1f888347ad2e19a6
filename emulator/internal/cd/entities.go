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
	services = &kit.Collection{Kind: "service", Path: "/ng/api/servicesV2", Required: []string{"name"}, Prepare: prepareService}

	environments = &kit.Collection{
		Kind: "environment", Path: "/ng/api/environmentsV2", Required: []string{"name", "type"}, Defaults: kit.Doc{"color": "#0063F7"},
		Prepare: func(c *kit.Call, r, _ *kit.Record) error {
			_, err := completeFromYAML(c, r, "environment")
			if err == nil {
				_, err = gitx.CheckDefinition(r, kit.Text(r.Data, "yaml"), "environment")
			}
			return err
		},
	}
)

func init() {
	services.Family, environments.Family, infrastructures.Family = pagedBySize, pagedBySize, pagedBySize
	infrastructures.Family.Scope = inEnvironmentsScope
	for _, col := range []*kit.Collection{services, infrastructures} {
		col.Routes.Delete = "-"
		col.Family.Handle("DELETE "+col.Path+"/{id}", deleteWithOverrides(col))
	}
	serveEntity(services, "identifier", fromFile("service"))
	serveEntity(environments, "envIdentifier", fromFile("environment"))
	serveEntity(infrastructures, "identifier", func(c *kit.Call, content string) (kit.Doc, error) {
		return infrastructureOf(c, kit.Doc{"yaml": content})
	})
}

// yamlFields lists the fields that both a request and its YAML have.
var yamlFields = []string{"name", "identifier", "description", "tags", "type", "orgIdentifier", "projectIdentifier", "environmentRef"}

// serveEntity completes and serves a collection of flat requests that hold YAML. An import's reply has the ID in a field.
func serveEntity(col *kit.Collection, importedField string, fromFile func(*kit.Call, string) (kit.Doc, error)) {
	entity := gitx.Entity{Collection: col, YAML: "yaml", FromFile: fromFile}
	col.Filter, col.Routes.Update = kit.Search, "PUT "+col.Path
	col.OrgField, col.ProjectField = "orgIdentifier", "projectIdentifier"
	prepare := col.Prepare
	col.Prepare = func(c *kit.Call, r, old *kit.Record) error {
		err := prepare(c, r, old)
		r.Data["name"] = strings.TrimSpace(kit.Text(r.Data, "name")) // ServiceEntityServiceImpl.modifyServiceRequest and its like
		return err
	}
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

func fromFile(root string) func(*kit.Call, string) (kit.Doc, error) {
	return func(_ *kit.Call, content string) (kit.Doc, error) {
		definition, err := gitx.Definition(content, root)
		return gitx.Pick(definition, yamlFields...), err
	}
}

// prepareService takes no notice of a scope in the YAML (NGServiceV2InfoConfig), and keeps the kind of deployment
// (ServiceEntityServiceImpl.update).
func prepareService(c *kit.Call, r, old *kit.Record) error {
	stated, err := completeFromYAML(c, r, "service")
	if err != nil || old == nil {
		return err
	}
	before, _ := gitx.Definition(kit.Text(old.Data, "yaml"), "service")
	return checkUnchanged(before, stated, "serviceDefinition.type", "gitOpsEnabled")
}

// completeFromYAML writes the YAML of a request that has none, and returns what it says. The request's description and tags
// win unless they are empty. Its identifier, name and type must agree with the YAML (ServiceElementMapper, EnvironmentMapper).
func completeFromYAML(c *kit.Call, r *kit.Record, root string) (kit.Doc, error) {
	if kit.Text(r.Data, "yaml") == "" {
		r.Data["yaml"] = yamlText(kit.Doc{root: gitx.Pick(r.Data, yamlFields...)})
	}
	stated, err := gitx.Definition(kit.Text(r.Data, "yaml"), root)
	if err != nil {
		return nil, err
	}
	for field, value := range gitx.Pick(stated, "description", "tags") {
		if kit.Text(r.Data, field) == "" && len(kit.Child(r.Data, field)) == 0 {
			r.Data[field] = value
		}
	}
	return stated, cmp.Or(checkAgreement(r.Data, stated, "identifier", "name", "type"), kit.CheckIdentifier(c, r, nil))
}

// yamlText writes a document that was read from JSON or YAML, which cannot fail.
func yamlText(doc kit.Doc) string {
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	_ = encoder.Encode(doc)
	return text.String()
}
