package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("github", "Github", "Connects Harness to GitHub.", ByIdentifier("force_delete"), func() Fields {
	return Fields{
		String("url", "URL of the repository or account.").Required(),
		Enum("connection_type", "What the URL points at.", "Account", "Repo").Required().Wire("type"),
		String("validation_repo", "Repository with which Harness tests a connection to an account."),
		executeOnDelegate().Default(true),
		delegateSelectors(),
		ForceDelete(),
		Block("credentials", "How to clone.", Union(
			Case("Http", Block("http", "Clone over HTTPS.", Union(
				Case("UsernameToken", textOrRef("username", "user name"), SecretRef("token_ref", "access token")),
				Case("GithubApp", githubApp()),
				Case("Anonymous", Block("anonymous", "Clone with no credentials.").Plural()),
			))),
			Case("Ssh", Block("ssh", "Clone over SSH.", SecretRef("ssh_key_ref", "SSH key").Required())),
		)).Required().Wire("authentication"),
		Block("api_authentication", "How to call GitHub's API, which triggers and Git storage need.", Union(
			Case("Token", SecretRef("token_ref", "access token")),
			Case("GithubApp", githubApp()),
		)).Wire("apiAccess"),
	}
})

func githubApp() *Field {
	return Block("github_app", "Sign in as a GitHub App.",
		textOrRef("application_id", "app's ID"),
		textOrRef("installation_id", "installation's ID"),
		SecretRef("private_key_ref", "app's private key").Required(),
	)
}
