package connector

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_gcp_projects",
	Doc:    "Lists the Google Cloud projects that a connector can reach.",
	Family: NG,
	Fields: func() Fields {
		return Fields{
			String("connector_id", "Identifier of a Google Cloud or Google Secret Manager connector.").Required().Local(),
			ScopeInRoute(),
			Outputs(Blocks("projects", "The projects.", String("id", "ID of the project."), String("name", "Name shown in Google Cloud."))),
		}
	},
	ID: "{connector_id}",
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		return call.Fetch(ctx, "GET /ng/api/connectors/{connector_id}/gcp-projects?{scope}", nil)
	}},
})
