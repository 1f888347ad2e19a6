package dashboard

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:   "harness_platform_dashboards",
	Doc:    "A custom dashboard, made as a copy of another.",
	Family: dashboards,
	Fields: func() Fields {
		const why = "Harness sets it"
		return Fields{
			String("id", "ID that Harness gave the copy.").Output(),
			String("dashboard_id", "ID of the dashboard to copy.").Required().Replace().Unreturned().Wire("dashboardId").
				RefersTo("platform_dashboards"),
			String("resource_identifier", "ID of the folder that holds the copy.").Required().Replace().
				Wire("folderId").ReadFrom("resourceIdentifier", "folder.id"),
			String("folder_id", "ID of a folder.").Unused("`resource_identifier` names the folder"),
			title(),
			String("name", "Title of the copy, in place of `title`."),
			Description().Always(),
			Group(
				String("type", "Whether the account or Harness made it.").SetByHarness(why),
				String("created_at", "When it was made.").SetByHarness(why),
				String("data_source", "Modules whose data it shows.").List().SetByHarness(why),
				String("models", "Data models that it queries.").List().SetByHarness(why),
				Int("view_count", "How often it was viewed.").SetByHarness(why),
			).Unsent(),
			Int("favorite_count", "How many users marked it as a favourite.").Output(),
			String("last_accessed_at", "When it was last viewed.").Output(),
		}
	},
	API:           copies{REST{Post: "POST /dashboard/clone", Get: "GET /dashboard/dashboards/{id}", Put: "PATCH /dashboard/"}},
	PartialUpdate: true,
	ServerID:      "id",
	Reread:        true,
	Lookup: &Lookup{
		Doc:      "Looks up a dashboard.",
		Required: []string{"id"}, Optional: []string{"name"}, Omit: []string{"favorite_count", "last_accessed_at"},
		Extra: func() Fields {
			return Fields{alwaysEmpty(), String("folder_id", "ID of the folder that holds it.").Output().Wire("folder.id")}
		},
	},
	Address: Address{Parents: Parents{"platform_dashboard_folder": "resource_identifier"}},
})

// title is sent at the same place as the name, which is declared later and so prevails.
func title() *Field {
	return String("title", "Title of the copy.").Wire("name").ReadFrom("title").GivesName().KeptIfUnset().
		Check(func(title any, siblings Doc) error {
			if name := tree.Text(siblings, "name"); name != "" && name != title {
				return Warning("has no effect: `name` is the title")
			}
			return nil
		}).
		Unchanged(func(_, _ string, d *schema.ResourceData) bool {
			return tree.Text(FromCty(d.GetRawConfig()), "name") != ""
		})
}

type copies struct{ REST }

func (c copies) Read(ctx context.Context, call *Call) (Doc, error) {
	doc, err := c.REST.Read(ctx, call)
	if err == nil && call.Text("name") != "" {
		doc["name"] = doc["title"]
	}
	return doc, err
}

// Update names the dashboard itself, by number, where the create named its original.
func (c copies) Update(ctx context.Context, call *Call) (_ Doc, err error) {
	if call.Body["dashboardId"], err = Numeric.Encode(call.ID); err != nil {
		return nil, err
	}
	return c.REST.Update(ctx, call)
}

func (copies) Delete(ctx context.Context, call *Call) error {
	_, err := call.Send(ctx, "DELETE /dashboard/remove?folderId={resource_identifier}", Doc{"dashboardId": call.ID})
	return err
}
