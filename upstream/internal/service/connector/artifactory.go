package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("artifactory", "Artifactory", "Connects Harness to JFrog Artifactory.",
	ByIdentifierOrName("execute_on_delegate"), func() Fields {
		return Fields{
			serverURL("the Artifactory server").Wire("artifactoryServerUrl").Trimmed(),
			delegateSelectors(),
			executeOnDelegate().Default(false),
			loginOrAnonymous(login("credentials")),
		}
	})
