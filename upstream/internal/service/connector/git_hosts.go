package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

// gitRemote is what the connectors of all Git hosts say of the remote.
func gitRemote(connectionType *Field) *Field {
	return Group(
		String("url", "URL of the repository, or of the account that holds several.").Required(),
		connectionType.Required(),
		String("validation_repo", "Repository with which Harness tests a connection to an account."),
		delegateSelectors(),
	)
}

func connectionType() *Field {
	return Enum("connection_type", "What the URL points at.", "Account", "Repo")
}

// gitCredentials offers SSH, and HTTPS with these fields.
func gitCredentials(http ...*Field) *Field {
	return Block("credentials", "How to clone.", Union(
		Case("Http", Block("http", "Clone over HTTPS.", http...)),
		Case("Ssh", Block("ssh", "Clone over SSH.", SecretRef("ssh_key_ref", "SSH key").Required())),
	)).Required().Wire("authentication")
}

func gitAPIAccess(fields ...*Field) *Field {
	return Block("api_authentication", "How to call the host's API, which triggers and Git storage need.", fields...).Wire("apiAccess")
}

func gitAPIToken() *Field {
	return gitAPIAccess(Const("type", "Token"), Object("spec", tokenRef().Required()))
}
