package pipeline

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_gitx_webhook",
	Doc:    "A webhook by which Harness learns of commits to the pipelines and other entities that it stores in a Git repository.",
	Family: V1,
	Fields: func() Fields {
		return Fields{
			AnyIdentifier().Wire("webhook_identifier"), Name().Wire("webhook_name"), ScopeInRoute(),
			Description().Unused("a webhook has no description"),
			Tags().Unused("a webhook has no tags"),
			String("connector_ref", "Connector of the Git provider.").Required().RefersTo(ConnectorKind),
			String("repo_name", "Name of the repository.").Required(),
			String("folder_paths", "The folders to watch. If unset, all are.").List().Always(),
			Bool("is_enabled", "Whether Harness acts on its events. If unset, a new one is enabled, and an existing one stays as it is.").
				KeptIfUnset(),
		}
	},
	API:    gitWebhooks{Routes("/v1" + ScopePath + "/gitx-webhooks/{id}")},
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
	doc, err := w.REST.Create(ctx, call.Without("is_enabled"))
	if err != nil || call.Attrs["is_enabled"] != false {
		return doc, err
	}
	call.Created(call.ID)
	return w.Update(ctx, call)
}
