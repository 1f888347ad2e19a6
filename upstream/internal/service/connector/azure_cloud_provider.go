package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("azure_cloud_provider", "Azure", "Connects Harness to Microsoft Azure.",
	ByIdentifier("force_delete"), func() Fields {
		application := Group(
			String("application_id", "Client ID of the app registration."),
			String("tenant_id", "ID of the Entra tenant that holds the app."),
		)
		return Fields{
			Const("connectorType", "Azure"),
			azureEnvironment().Implied("AZURE"),
			delegateSelectors(),
			executeOnDelegate().Always(),
			ForceDelete(),
			Block("credentials", "How to sign in.",
				Enum("type", "Which block holds the credentials.", "InheritFromDelegate", "ManualConfig", "OidcAuthentication").Required(),
				variant("type", "ManualConfig", Block("azure_manual_details", "Sign in as an app, with its secret or certificate.",
					application, azureAppProof(),
				)),
				variant("type", "InheritFromDelegate", Block("azure_inherit_from_delegate_details", "Use the delegate's managed identity.",
					Block("auth", "Which identity.",
						azureIdentityType("type").Required(),
						variant("type", "UserAssignedManagedIdentity", Block("azure_msi_auth_ua", "The user-assigned identity.",
							String("client_id", "Its client ID."),
						)),
					),
				)),
				variant("type", "OidcAuthentication", Block("azure_oidc_spec", "Sign in as an app that trusts Harness's OIDC tokens.",
					application, String("audience", "Audience that the app's federated credential expects."),
				)),
			).Required().Wire("credential"),
		}
	})

func azureAppProof() *Field {
	return Block("auth", "How the app proves who it is.",
		Enum("type", "Which block holds the proof.", "Certificate", "Secret"),
		variant("type", "Secret", Block("azure_client_secret_key", "Use a client secret.", SecretRef("secret_ref", "client secret"))),
		variant("type", "Certificate", Block("azure_client_key_cert", "Use a certificate.", SecretRef("certificate_ref", "certificate"))),
	)
}
