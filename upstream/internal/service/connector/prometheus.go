package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("prometheus", "Prometheus", "Connects Harness to Prometheus, to verify deployments.",
	ByIdentifier(), func() Fields {
		return Fields{
			serverURL("the Prometheus server"),
			String("user_name", "User name for basic authentication.").Wire("username"),
			passwordRef(),
			requestPairs("headers", "Headers of every request."),
			delegateSelectors(),
		}
	})
