package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("github", "Github", "Connects Harness to GitHub.", ByIdentifier("force_delete"), func() Fields {
	return Fields{
		gitRemote(connectionType().Wire("type")),
		executeOnDelegate().Default(true),
		ForceDelete(),
		gitCredentials(Union(
			Case("UsernameToken", username(), tokenRef()),
			Case("GithubApp", githubApp()),
			Case("Anonymous", Block("anonymous", "Clone with no credentials.").Plural()),
		)),
		gitAPIAccess(Union(Case("Token", tokenRef()), Case("GithubApp", githubApp()))),
	}
})

func githubApp() *Field {
	return Block("github_app", "Sign in as a GitHub App.",
		textOrRef("application_id", "app's ID"),
		textOrRef("installation_id", "installation's ID"),
		SecretRef("private_key_ref", "app's private key").Required(),
	)
}
