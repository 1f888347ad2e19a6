package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("azure_repo", "AzureRepo", "Connects Harness to Azure Repos.", ByIdentifier(), func() Fields {
	return Fields{
		gitRemote(Enum("connection_type", "What the URL points at.", "Project", "Repo").Wire("type")),
		executeOnDelegate().Always(),
		gitCredentials(Const("type", "UsernameToken"), Object("spec", username(), tokenRef().Required())),
		gitAPIToken(),
	}
})
