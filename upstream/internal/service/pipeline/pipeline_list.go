package pipeline

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:   "harness_platform_pipeline_list",
	Doc:    "Lists the pipelines of a project.",
	Family: V1,
	Fields: func() Fields {
		const why = "the list is not filtered"
		return Fields{
			ProjectInRoute(),
			Int("page", "Page to return, from 0. With neither `page` nor `limit`, all pipelines are returned.").Local(),
			Int("limit", "Number of pipelines on a page.").Local(),
			AnyIdentifier().Optional().Unused(why),
			Name().Optional().Unused(why),
			Outputs(
				String("description", "Always empty."),
				String("tags", "Always empty.").Set(),
				Blocks("pipelines", "The pipelines found.", AnyIdentifier(), Name()),
			),
		}
	},
	Lookup: &Lookup{ID: "{project_id}", Find: func(ctx context.Context, call *Call) (Doc, error) {
		if call.Attrs["page"] != nil || call.Attrs["limit"] != nil {
			page, err := call.Value(ctx, pipelines.All+"?page={page}&limit={limit}", nil)
			return Doc{"pipelines": page}, err
		}
		docs, err := pipelines.List(ctx, call)
		return Doc{"pipelines": tree.List(docs)}, err
	}},
})
