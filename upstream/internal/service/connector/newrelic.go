package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("newrelic", "NewRelic", "Connects Harness to New Relic, to verify deployments.", nil, func() Fields {
	return Fields{
		serverURL("New Relic's API for the account's region"),
		String("account_id", "ID of the New Relic account.").Required().Wire("newRelicAccountId"),
		SecretRef("api_key_ref", "API key").Required(),
		delegateSelectors(),
	}
})
