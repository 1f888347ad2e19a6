package iacm

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_workspace_output",
	Doc:    "Reads the outputs of an IaCM workspace's last apply.",
	Family: iacm,
	Fields: func() Fields {
		return Fields{
			String("identifier", "Identifier of the workspace.").Required().Local(), ProjectInRoute(),
			Outputs(Blocks("outputs", "The outputs.",
				String("name", "Name of the output."),
				String("value", "Its value. It is always secret, because any output may be a credential.").Secret(),
				Bool("sensitive", "Whether the code marks it as sensitive."),
			)),
		}
	},
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		return call.Fetch(ctx, workspaceAPI.Get+"/resources", nil)
	}},
})
