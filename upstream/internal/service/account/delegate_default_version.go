package account

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(Resource{
	Name:   "harness_platform_delegate_default_version",
	Doc:    "Gives the newest delegate version that Harness supports.",
	Family: delegates,
	Fields: func() Fields {
		return Fields{
			String("org_id", "Organization that the delegate is for.").Local(),
			String("project_id", "Project that the delegate is for.").Local(),
			String("version", "Tag of the full image.").Output().Wire("latestSupportedVersion"),
			String("minimal_version", "Tag of the image without third-party tools.").Output().Wire("latestSupportedMinimalVersion"),
		}
	},
	ID: "{account}/[{org_id}]/[{project_id}]",
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		return call.Fetch(ctx, "GET /ng/api/delegate-setup/latest-supported-version?{scope}", nil)
	}},
})
