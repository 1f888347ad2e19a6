package pipeline

import (
	"github.com/pulumi/pulumi-harness/emulator/internal/gitx"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const inProject = "/v1/orgs/{org}/projects/{project}"

var (
	pipelines = &kit.Collection{Kind: "pipeline", Path: inProject + "/pipelines"}
	inputSets = &kit.Collection{Kind: "input_set", Path: inProject + "/input-sets", Parent: pipelines, ParentParam: "pipeline"}
)

func init() {
	serveEntity(pipelines, "pipeline", "identifier", "/pipeline/api/pipelines")
	serveEntity(inputSets, "inputSet", "input_set_identifier", "/pipeline/api/inputSets")
}

// serveEntity completes and serves a collection of /v1. An import's reply has the ID in a field, and
// the Git metadata is changed under an older path.
func serveEntity(col *kit.Collection, root, importedField, olderPath string) {
	entity := gitx.Entity{Collection: col, YAML: col.Kind + "_yaml", FromFile: func(_ *kit.Call, content string) (kit.Doc, error) {
		definition, err := gitx.Definition(content, root)
		return gitx.Pick(definition, "identifier", "name", "description", "tags"), err
	}}
	col.Family, col.Required = kit.V1, []string{"name", entity.YAML}
	col.Prepare = func(_ *kit.Call, r, _ *kit.Record) error {
		return checkAgreement(r, kit.Text(r.Data, entity.YAML), root)
	}
	col.Reply = func(c *kit.Call, r *kit.Record) any {
		if col == pipelines && c.Request.Method != "GET" {
			return kit.Doc{"identifier": r.ID}
		}
		entity.Describe(c, r, "git_details")
		r.Data["org"], r.Data["project"], r.Data["created"], r.Data["updated"] = r.Org, r.Project, r.CreatedAt, r.UpdatedAt
		if c.Query.Get("template_applied") == "true" {
			r.Data["template_applied_pipeline_yaml"] = r.Data[entity.YAML] // templates are not filled in
		}
		if col == pipelines && c.Param("id") == "" {
			delete(r.Data, entity.YAML)
		}
		return r.Data
	}
	entity.Serve("GET " + col.Path + "/{id}")
	kit.V1.Handle("POST "+col.Path+"/{id}/import", func(c *kit.Call) (any, error) {
		_, err := entity.Import(c)
		return kit.Doc{importedField: c.Param("id")}, err
	})
	// Clients send this route an update's body, which names no new place.
	kit.V1.Handle("PUT "+col.Path+"/{id}/git-metadata", func(c *kit.Call) (any, error) {
		_, err := col.Find(c)
		return kit.Doc{"entity_identifier": c.Param("id")}, err
	})
	kit.NG.Handle("PUT "+olderPath+"/{id}/update-git-metadata", func(c *kit.Call) (any, error) {
		key := col.Key(c)
		key.Parent = c.Query.Get("pipelineIdentifier")
		return gitx.Move(c, key)
	})
}
