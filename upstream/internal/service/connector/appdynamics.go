package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("appdynamics", "AppDynamics", "Connects Harness to AppDynamics, to verify deployments.",
	ByIdentifier(), func() Fields {
		return Fields{
			slashedURL("the controller").Wire("controllerUrl"),
			String("account_name", "Name of the account on the controller.").Required().Wire("accountname"),
			delegateSelectors(),
			Union(
				Case("UsernamePassword", plainLogin()),
				Case("ApiClientToken", Block("api_token", "Sign in as an API client.",
					String("client_id", "Name of the client.").Required(),
					SecretRef("client_secret_ref", "client's secret").Required(),
				)),
			).Tagged("authType", "."),
		}
	})
