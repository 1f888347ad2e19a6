package iacm

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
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
			ProjectInRoute(),
			String("workspace_id", "Identifier of the workspace.").Required().Replace().NotInUpdate(),
			String("template_id", "Identifier of the template.").Required().Replace().NotInUpdate().RefersTo(TemplateKind),
			String("version", "Version of the template.").Required(),
			Outputs(Int("created_at", "When the link was made, as a Unix time."), Int("updated_at", "When it last changed, as a Unix time.")),
		}
	},
	API: REST{
		Post: "POST " + templateLinks, Matching: "GET " + templateLinks + "/{template_id}",
		Put: "PUT " + templateLink, Remove: "DELETE " + templateLink,
	},
	ID:      "{template_id}/{workspace_id}",
	Import:  "{org_id}/{project_id}/{template_id}/{workspace_id}",
	Reread:  true,
	Address: Address{Parents: Parents{workspaceKind: "workspace_id"}},
})
