package firstgen

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_git_connector",
	Doc:  "A connector to a Git repository or account, from which Harness reads manifests and with which it synchronizes applications.",
	Fields: func() Fields {
		return Fields{
			serverID(),
			harness.Name(),
			String("url", "Address of the repository or the account.").Required().Wire("URL"),
			Enum("url_type", "What `url` points at. Changing it replaces the connector.", "ACCOUNT", "REPO").Required().Replace().NotInUpdate(),
			String("branch", "The branch to use unless another is named. Harness keeps none for a whole account.").Masked(),
			String("username", "The user as whom Harness signs in over HTTPS.").Wire("userName"),
			OneOf(
				String("password_secret_id", "ID of the secret that holds the user's password or token.").
					RefersTo("encrypted_text").Check(notWithUsageScope),
				String("ssh_setting_id", "ID of the SSH credential with which Harness signs in.").RefersTo("ssh_credential"),
			),
			String("delegate_selectors", "Selectors of the delegates that can reach it.").Set(),
			Block("commit_details", "What Harness puts in the commits that it makes.",
				String("author_name", "The author's name."),
				String("author_email_id", "The author's email address."),
				String("message", "The commit message.").Wire("commitMessage"),
			).Set().Wire("customCommitDetails"),
			Bool("generate_webhook_url", "Whether Harness makes a `webhook_url`. It never takes one back, so turning this off changes nothing.").
				Unchanged(func(_, after string, _ *schema.ResourceData) bool { return after == "" || after == "false" }).
				ReadFrom("generateWebhookUrl", "webhookUrl").Via(Convert{From: func(raw any) any { return !tree.IsZero(raw) }}),
			String("webhook_url", "The address that the Git host must call after each push. It holds a token.").Output().Secret(),
			timestamp("created_at", "When it was created."),
			usageScope(),
		}
	},
	API: objects{
		noun: "Connector", variable: "connector", idKey: "connectorId", byID: "connector(connectorId: $connectorId)",
		wrap: "gitConnector", beside: Doc{"connectorType": "GIT"}, all: "connectors", perPage: 10,
		cleared: Doc{
			"branch": "", "userName": "", "delegateSelectors": []any{},
			"customCommitDetails.authorName": "", "customCommitDetails.authorEmailId": "", "customCommitDetails.commitMessage": "",
		},
		selection: `... on GitConnector { id name createdAt URL urlType branch userName passwordSecretId sshSettingId delegateSelectors
			customCommitDetails { authorName authorEmailId commitMessage } generateWebhookUrl webhookUrl ` + usageScopeSelection + " }",
	},
	Import: "{id}",
	Unique: []string{"name"},
	Lookup: &Lookup{
		Doc:      "Looks up a Git connector by its ID or its name.",
		Optional: []string{"id", "name"}, Omit: []string{"usage_scope"},
	},
})
