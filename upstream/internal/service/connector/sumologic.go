package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("sumologic", "SumoLogic", "Connects Harness to Sumo Logic, to verify deployments.",
	ByIdentifier(), func() Fields {
		return Fields{
			serverURL("the API of the Sumo Logic deployment"),
			SecretRef("access_id_ref", "access ID").Required(),
			SecretRef("access_key_ref", "access key").Required(),
			delegateSelectors(),
		}
	})
