package iacm

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

const (
	templateLinks = inProject + "/workspace/templates"
	templateLink  = templateLinks + "/{template_id}/{workspace_id}"
)

var _ = Register(Resource{
	Name:   "harness_platform_iacm_workspace_template",
	Doc:    "Links an existing IaCM workspace to a version of a template.",
	Family: unpaged,
	Fields: func() Fields {
		return Fields{
			projectInRoute(),
			String("workspace_id", "Identifier of the workspace.").Required().Replace(),
			String("template_id", "Identifier of the template.").Required().Replace(),
			String("version", "Version of the template.").Required(),
			Outputs(Int("created_at", "When the link was made, as a Unix time."), Int("updated_at", "When it last changed, as a Unix time.")),
		}
	},
	API: keyed{
		REST{
			Post: "POST " + templateLinks, All: "GET " + templateLinks + "/{template_id}",
			Put: "PUT " + templateLink, Remove: "DELETE " + templateLink,
		},
		[]string{"template_id", "workspace_id"},
	},
	ID:     "{template_id}/{workspace_id}",
	Import: "{org_id}/{project_id}/{template_id}/{workspace_id}",
	Reread: true,

	Address: Address{Parents: Parents{"platform_workspace": "workspace_id"}},
})
