package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("kubernetes", "K8sCluster", "Connects Harness to a Kubernetes cluster.",
	ByIdentifier("force_delete", "service_account.ca_cert_ref"), func() Fields {
		return Fields{
			ForceDelete(),
			Object("credential", Union(
				Case("InheritFromDelegate", Block("inherit_from_delegate", "Use the cluster and the service account of a delegate.",
					delegateSelectors().Required().Wire("^^delegateSelectors"),
				)),
				Case("ManualConfig", Object("auth", kubernetesAuth()), delegateSelectors().Wire("^^delegateSelectors")),
			)),
		}
	})

func kubernetesAuth() *Field {
	masterURL := String("master_url", "URL of the cluster's API server.").Required().Wire("^^masterUrl")
	authority := SecretRef("ca_cert_ref", "certificate of the cluster's authority")
	return Union(
		Case("ServiceAccount", Block("service_account", "Sign in with a service account's token.",
			masterURL, authority, SecretRef("service_account_token_ref", "token").Required(),
		)),
		Case("UsernamePassword", Block("username_password", "Sign in with a user name and a password.",
			masterURL, username(), passwordRef().Required(),
		)),
		Case("ClientKeyCert", Block("client_key_cert", "Sign in with a client certificate.",
			masterURL, authority,
			SecretRef("client_cert_ref", "client's certificate").Required(),
			SecretRef("client_key_ref", "client's private key").Required(),
			SecretRef("client_key_passphrase_ref", "private key's passphrase"),
			String("client_key_algorithm", `Algorithm of the private key, such as "RSA" or "EC".`).Required().Wire("clientKeyAlgo"),
		)),
		Case("OpenIdConnect", Block("openid_connect", "Sign in through an OpenID Connect provider.",
			masterURL,
			String("issuer_url", "URL of the provider.").Required().Wire("oidcIssuerUrl"),
			textOrRefAt("username", "user name", "oidcUsername"),
			passwordRef().Required().Wire("oidcPasswordRef"),
			SecretRef("client_id_ref", "client's ID").Required().Wire("oidcClientIdRef"),
			SecretRef("secret_ref", "client's secret").Wire("oidcSecretRef"),
			String("scopes", "Scopes to ask the provider for.").List().Wire("oidcScopes").Via(Joined(",")),
		)),
	)
}
