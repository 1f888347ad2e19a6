package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("service_now", "ServiceNow", "Connects Harness to ServiceNow, for tickets and approvals.",
	ByIdentifier(), func() Fields {
		const adfs, refresh = "AdfsClientCredentialsWithCertificate", "RefreshTokenGrantType"
		clientID := SecretRef("client_id_ref", "client's ID").Required()
		return Fields{
			String("service_now_url", "URL of the instance.").Required().Same(sameButForLastSlash),
			delegateSelectors(),
			legacyLogin(),
			Block("auth", "How to sign in.",
				Enum("auth_type", "Which block holds the credentials.", "UsernamePassword", adfs, refresh).Required().Wire("type"),
				variant("auth_type", "UsernamePassword", login("username_password")),
				variant("auth_type", adfs, Block("adfs", "Sign in through AD FS with a certificate.",
					String("adfs_url", "URL of the AD FS server.").Required(),
					clientID,
					SecretRef("resource_id_ref", "ID of the resource that stands for ServiceNow").Required(),
					SecretRef("certificate_ref", "client's certificate").Required(),
					SecretRef("private_key_ref", "certificate's private key").Required(),
				)),
				variant("auth_type", refresh, Block("refresh_token", "Sign in with an OAuth refresh token.",
					String("token_url", "URL that exchanges it for an access token.").Required(),
					SecretRef("refresh_token_ref", "refresh token").Required(),
					clientID,
					SecretRef("client_secret_ref", "client's secret"),
					String("scope", "Scopes to ask for, separated by spaces."),
				)),
			).Required(),
		}
	})
