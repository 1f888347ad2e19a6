package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("gitlab", "Gitlab", "Connects Harness to GitLab.", ByIdentifier(), func() Fields {
	return Fields{
		gitRemote(connectionType().Wire("type")),
		executeOnDelegate().Always(),
		Initial("proxy", false),
		Initial("ignoreTestConnection", false),
		gitCredentials(
			Union(Case("UsernameToken", tokenRef()), Case("UsernamePassword", passwordRef())),
			Object("spec", username()),
		),
		gitAPIToken(),
	}
})
