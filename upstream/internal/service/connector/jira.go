package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("jira", "Jira", "Connects Harness to Jira, for issues and approvals.", ByIdentifier(), func() Fields {
	return Fields{
		serverURL("the Jira site").Wire("jiraUrl"),
		delegateSelectors(),
		legacyLogin(),
		Block("auth", "How to sign in.",
			Enum("auth_type", "Which block holds the credentials.", "UsernamePassword", "PersonalAccessToken").Required().Wire("type"),
			variant("auth_type", "UsernamePassword", login("username_password")),
			variant("auth_type", "PersonalAccessToken", Block("personal_access_token", "Sign in to a self-hosted Jira with a token.",
				SecretRef("pat_ref", "token").Required(),
			)),
		).Required(),
	}
})
