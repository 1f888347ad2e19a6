package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("dynatrace", "Dynatrace", "Connects Harness to Dynatrace, to verify deployments.",
	ByIdentifier(), func() Fields {
		return Fields{slashedURL("the Dynatrace environment"), apiTokenRef(), delegateSelectors()}
	})
