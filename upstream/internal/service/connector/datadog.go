package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("datadog", "Datadog", "Connects Harness to Datadog, to verify deployments.",
	withInputs(ByIdentifier(), "delegate_selectors"), func() Fields {
		return Fields{
			serverURL("the Datadog site's API"),
			SecretRef("api_key_ref", "API key").Required(),
			SecretRef("application_key_ref", "application key").Required(),
			delegateSelectors(),
		}
	})
