package firstgen

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_application_gitsync",
	Doc:  "The Git repository with which an application's files are kept in step. An application has at most one.",
	Fields: func() Fields {
		return Fields{
			String("app_id", "ID of the application.").Required().Replace().Wire("applicationId"),
			String("connector_id", "ID of the Git connector.").Required().RefersTo("git_connector").
				Wire("gitConnectorId").ReadFrom("gitConnector.id"),
			String("repository_name", "The repository, if the connector's address is a whole account's."),
			String("branch", "The branch that holds the files.").Required(),
			Bool("enabled", "Whether changes are passed on now.").Default(false).Wire("syncEnabled"),
		}
	},
	API:     gitSyncAPI{},
	ID:      "{app_id}",
	Import:  "{app_id}",
	Address: Address{Parents: Parents{"application": "app_id"}},
})

type gitSyncAPI struct{ Unlisted }

func (g gitSyncAPI) Create(ctx context.Context, call *Call) (Doc, error) { return g.Update(ctx, call) }

func (gitSyncAPI) Read(ctx context.Context, call *Call) (Doc, error) {
	application, err := readApplication(ctx, call, call.Text("app_id"), "id "+gitSyncSelection)
	config := tree.Object(application["gitSyncConfig"])
	if err == nil && config == nil {
		return nil, ErrNotFound
	}
	return config, err
}

func (gitSyncAPI) Update(ctx context.Context, call *Call) (Doc, error) {
	payload, err := mutate(ctx, call.Repeatable(), "updateApplicationGitSyncConfig", "input", call.Body, gitSyncSelection)
	return tree.Object(payload["gitSyncConfig"]), err
}

func (gitSyncAPI) Delete(ctx context.Context, call *Call) error {
	return command(ctx, call, "removeApplicationGitSyncConfig", Doc{"applicationId": call.Text("app_id")})
}
