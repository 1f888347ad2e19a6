package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("elasticsearch", "ElasticSearch", "Connects Harness to Elasticsearch, to verify deployments by their logs.",
	ByIdentifier("no_authentication"), func() Fields {
		return Fields{
			slashedURL("the cluster"),
			delegateSelectors(),
			noAuthentication().Unused("with neither `username_password` nor `api_token`, no credentials are sent anyway"),
			Union(
				Case("UsernamePassword", plainLogin()),
				Case("ApiClientToken", Block("api_token", "Sign in with an API key.",
					String("client_id", "ID of the key.").Required().Wire("apiKeyId"),
					SecretRef("client_secret_ref", "key").Required().Wire("apiKeyRef"),
				)),
				Case("None"),
			).Tagged("authType", ".").FirstWins(),
		}
	})
