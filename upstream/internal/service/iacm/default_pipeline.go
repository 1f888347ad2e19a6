package iacm

import (
	"context"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const defaultPipelinesPath = inProject + "/settings/default-pipelines"

var _ = Register(Resource{
	Name:   "harness_platform_iacm_default_pipeline",
	Doc:    "The pipeline that a project's IaCM workspaces run for one operation, unless they name their own.",
	Family: unpaged,
	Fields: func() Fields {
		return Fields{
			ProjectInRoute(),
			String("provisioner_type", `Provisioner of the workspaces, such as "opentofu".`).Required().Replace().Wire("provisioner"),
			String("operation", `The operation, such as "plan", "apply", "destroy" or "drift".`).Required().Replace(),
			String("pipeline", "Identifier of the pipeline.").Required().RefersTo(PipelineKind),
			Const("updated", 0),
		}
	},
	API: LookFirst{API: defaultPipelines{REST{
		Post: "PUT " + defaultPipelinesPath, Put: "PUT " + defaultPipelinesPath, All: "GET " + defaultPipelinesPath,
	}}},
	ID:        "{provisioner_type}-{operation}",
	Import:    "{org_id}/{project_id}/{provisioner_type}-{operation}",
	CreatedAt: "updated",
	Reread:    true,
	Lookup:    &Lookup{Required: []string{"org_id", "project_id", "provisioner_type", "operation"}},
})

type defaultPipelines struct{ REST }

func (d defaultPipelines) List(ctx context.Context, call *Call) ([]Doc, error) {
	defaults, err := d.REST.List(ctx, call)
	return slices.DeleteFunc(defaults, func(entry Doc) bool { return tree.Text(entry, "workspace") != "" }), err
}

func (defaultPipelines) Delete(ctx context.Context, call *Call) error {
	entry := Doc{"provisioner": call.Text("provisioner_type"), "operation": call.Text("operation")}
	_, err := call.Send(ctx, "DELETE "+defaultPipelinesPath, entry)
	return err
}
