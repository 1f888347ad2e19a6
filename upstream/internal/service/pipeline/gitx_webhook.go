package pipeline

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const webhooks = " /v1" + ScopePath + "/gitx-webhooks"

var _ = Register(Resource{
	Name:   "harness_platform_gitx_webhook",
	Doc:    "A webhook by which Harness learns of commits to the pipelines and other entities that it stores in a Git repository.",
	Family: V1,
	Fields: func() Fields {
		return Fields{
			AnyIdentifier().Wire("webhook_identifier"), Name().Wire("webhook_name"), OrgID().Local(), ProjectID().Local(),
			Description().Unused("a webhook has no description"),
			Tags().Unused("a webhook has no tags"),
			String("connector_ref", "Connector of the Git provider.").Required(),
			String("repo_name", "Name of the repository.").Required(),
			String("folder_paths", "The folders to watch. If unset, all are.").List().Always(),
			Bool("is_enabled", "Whether Harness acts on its events. If unset, a new one is enabled, and an existing one stays as it is.").
				Tune(func(s *schema.Schema) {
					s.DiffSuppressFunc = func(path, _, _ string, d *schema.ResourceData) bool {
						return tree.At(FromCty(d.GetRawConfig()), path) == nil
					}
				}),
		}
	},
	API: gitWebhooks{REST{
		Post: "POST" + webhooks, Get: "GET" + webhooks + "/{id}", Put: "PUT" + webhooks + "/{id}", Remove: "DELETE" + webhooks + "/{id}",
	}},
	Reread: true,
	Import: "{identifier}[/{org_id}[/{project_id}]]",
	Lookup: &Lookup{
		Required: []string{"identifier", "name"},
		Optional: []string{"org_id", "project_id", "description", "tags"},
		Omit:     []string{"connector_ref", "repo_name", "folder_paths", "is_enabled"},
	},
})

type gitWebhooks struct{ REST }

// Create disables the webhook with an update, since every new one is enabled.
func (w gitWebhooks) Create(ctx context.Context, call *Call) (Doc, error) {
	disabled := call.Attrs["is_enabled"] == false
	delete(call.Body, "is_enabled")
	doc, err := w.REST.Create(ctx, call)
	if err != nil || !disabled {
		return doc, err
	}
	call.Created(call.ID)
	call.Body["is_enabled"] = false
	return w.Update(ctx, call)
}
