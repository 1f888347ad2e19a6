package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = connector("jenkins", "Jenkins", "Connects Harness to Jenkins, to run jobs and fetch their artifacts.",
	ByIdentifier(), func() Fields {
		const bearer = "Bearer Token(HTTP Header)"
		return Fields{
			Const("connectorType", "Jenkins"),
			String("jenkins_url", "URL of the Jenkins controller.").Required().Trimmed(),
			delegateSelectors(),
			Block("auth", "How to sign in. Without it, no credentials are sent.",
				Enum("type", "Which block holds the credentials, if any.", "UsernamePassword", "Anonymous", bearer).Required(),
				When("type", "UsernamePassword", Block("jenkins_user_name_password", "Sign in with a user name and a password or API token.",
					String("username", "The user name."), SecretRef("username_ref", "user name"), passwordRef().Required(),
				).Wire("spec")),
				When("type", bearer, Block("jenkins_bearer_token", "Sign in with a bearer token.", tokenRef().Required()).Wire("spec")),
			).Implied([]any{Doc{"type": "Anonymous"}}).Unchanged(noChangeWhile(func(config, state Doc) bool {
				return tree.IsZero(config["auth"]) && tree.Text(state, "auth.type") == "Anonymous"
			})),
		}
	})
