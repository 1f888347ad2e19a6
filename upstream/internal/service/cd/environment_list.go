package cd

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_environment_list",
	Doc:    "Lists all the environments of one scope.",
	Family: NGBySize,
	Fields: func() Fields { return Fields{listScope(), summaries("environments", "environment")} },
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) { return wholeList(ctx, call, environments.All) }},
})
