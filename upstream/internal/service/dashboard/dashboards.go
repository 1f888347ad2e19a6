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
		reported := func(f *Field) *Field {
			return f.Unsent().SetByHarness("Harness sets it")
		}
		return Fields{
			String("id", "ID that Harness gave the copy.").Output(),
			String("dashboard_id", "ID of the dashboard to copy.").Required().Replace().Unreturned().Wire("dashboardId"),
			String("resource_identifier", "ID of the folder that holds the copy.").Required().Replace().
				Wire("folderId").ReadFrom("resourceIdentifier", "folder.id"),
			String("folder_id", "ID of a folder.").Unused("`resource_identifier` names the folder"),
			title(),
			String("name", "Title of the copy, in place of `title`."),
			Description().Always(),
			reported(String("type", "Whether the account or Harness made it.")),
			reported(String("created_at", "When it was made.")),
			reported(String("data_source", "Modules whose data it shows.").List()),
			reported(String("models", "Data models that it queries.").List()),
			reported(Int("view_count", "How often it was viewed.")),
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
			return Fields{unheld(), String("folder_id", "ID of the folder that holds it.").Output().Wire("folder.id")}
		},
	},

	Address: Address{Parents: Parents{"platform_dashboard_folder": "resource_identifier"}},
})

// title is sent at the same place as the name, which is declared later and so prevails.
func title() *Field {
	return String("title", "Title of the copy.").Wire("name").ReadFrom("title").
		Check(func(title any, siblings Doc) error {
			if name := tree.Text(siblings, "name"); name != "" && name != title {
				return Warning("has no effect: `name` is the title")
			}
			return nil
		}).
		Tune(func(s *schema.Schema) {
			s.DiffSuppressFunc = func(_, _, _ string, d *schema.ResourceData) bool {
				return d.Id() != "" && tree.Text(FromCty(d.GetRawConfig()), "name") != ""
			}
		}).KeptIfUnset()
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
