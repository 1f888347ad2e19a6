package account

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:   "harness_platform_project_list",
	Doc:    "Lists an organization's projects: all of them, unless `page` or `limit` is given.",
	Family: NG,
	Fields: func() Fields {
		const noFilter = "the list is not filtered"
		return Fields{
			OrgID().Required().Local(),
			Int("page", "The one page to return, counted from 0.").Local(),
			Int("limit", "Number of projects on a page.").Local(),
			String("identifier", "A project's identifier.").Unused(noFilter),
			String("name", "A project's name.").Unused(noFilter),
			Outputs(
				String("description", "Always empty."),
				String("tags", "Always empty.").Set(),
				Blocks("projects", "The projects.", Object("project",
					String("identifier", "Identifier of the project."),
					String("name", "Name shown in Harness."),
				)).Wire("content"),
			),
		}
	},
	ID: "{org_id}",
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		if call.Attrs["page"] != nil || !tree.IsZero(call.Attrs["limit"]) {
			return call.Fetch(ctx, projects.All+"&pageIndex={page|0}&pageSize={limit}", nil)
		}
		all, err := call.All(ctx, projects.All, nil)
		return Doc{"content": tree.List(all)}, err
	}},
})
