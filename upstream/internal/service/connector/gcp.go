package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("gcp", "Gcp", "Connects Harness to Google Cloud.",
	withRequired(ByIdentifier("execute_on_delegate", "force_delete"),
		"oidc_authentication.gcp_project_id", "oidc_authentication.provider_id",
		"oidc_authentication.service_account_email", "oidc_authentication.workload_pool_id"),
	func() Fields {
		delegates := func() *Field { return delegateSelectors().Wire("^^delegateSelectors") }
		return Fields{
			executeOnDelegate().Computed().Always(),
			ForceDelete(),
			Object("credential", Union(
				Case("ManualConfig", Block("manual", "Sign in with a service account's key.",
					SecretRef("secret_key_ref", "key file").Required(), delegates(),
				)),
				Case("InheritFromDelegate", Block("inherit_from_delegate", "Use the service account under which the delegate runs.",
					delegates().Required(),
				).Plural()),
				Case("OidcAuthentication", gcpOIDC(delegates())),
			)),
		}
	})
