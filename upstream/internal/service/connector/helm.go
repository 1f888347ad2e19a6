package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("helm", "HttpHelmRepo", "Connects Harness to a Helm chart repository served over HTTP.",
	ByIdentifier("force_delete"), helmRepository)

func helmRepository() Fields {
	return Fields{
		serverURL("the place that holds the charts").Wire("helmRepoUrl"),
		delegateSelectors(),
		ForceDelete(),
		loginOrAnonymous(login("credentials")),
	}
}
