package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("nexus", "Nexus", "Connects Harness to Sonatype Nexus Repository.", ByIdentifier(), func() Fields {
	return Fields{
		serverURL("the Nexus server").Wire("nexusServerUrl").Trimmed(),
		String("version", `Major version that the server runs: "2.x" or "3.x".`).Required(),
		delegateSelectors(),
		loginOrAnonymous(login("credentials")),
	}
})
