package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("gcp_secret_manager", "GcpSecretManager", "A secret manager that keeps secrets in Google Secret Manager.",
	ByIdentifier(), func() Fields {
		return Fields{
			Const("assumeCredentialsOnDelegate", false),
			Object("credential", Union(
				Case("ManualConfig", SecretRef("credentials_ref", "service account's key file").Wire("^^credentialsRef", "secretKeyRef")),
				Case("InheritFromDelegate", inheritFromDelegate(), Const("^^assumeCredentialsOnDelegate", true)),
				Case("OidcAuthentication", gcpOIDC()),
			)),
			delegateSelectors(),
			executeOnDelegate().Default(true),
			defaultManager("is_default").Default(false),
		}
	})
