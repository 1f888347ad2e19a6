package firstgen

import (
	"errors"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var kubernetesKeys = []string{
	"authType", "caCert", "delegateSelectors", "username", "usernameSecretId", "masterUrl", "serviceAccountToken", "skipValidation",
	"useKubernetesDelegate", "useEncryptedUsername", "password", "oidcClientId", "oidcIdentityProviderUrl", "oidcPassword", "oidcSecret",
	"oidcScopes", "oidcUsername", "usageRestrictions",
}

var _ = cloudProvider("KUBERNETES_CLUSTER", kubernetesKeys, Resource{
	Name: "harness_cloudprovider_kubernetes",
	Doc:  "A cloud provider for one Kubernetes cluster, wherever it runs.",
	Fields: func() Fields {
		return Fields{
			Block("authentication", "How to sign in to the cluster.", clusterAuthentication()).Required().Inline().
				Check(func(authentication any, siblings Doc) error {
					if tree.IsZero(tree.At(authentication, "delegate_selectors")) && !tree.IsZero(siblings["usage_scope"]) {
						return errors.New("uses secrets, which decide where it may be used: leave `usage_scope` unset")
					}
					return nil
				}),
			skipValidation(),
		}
	},
})

func clusterAuthentication() *Field {
	masterURL := func() *Field { return String("master_url", "Address of the cluster's API server.").Required() }
	return Union(
		Case("",
			String("delegate_selectors", "Selectors of delegates that run in the cluster, whose service account is used.").
				List().Unordered(),
			Const("useKubernetesDelegate", true),
		),
		Case("USER_PASSWORD", Block("username_password", "Sign in with a password.",
			masterURL(),
			OneOf(
				String("username", "The user's name."),
				Group(secretName("username_secret_name", "usernameSecretId", "user's name"), Const("useEncryptedUsername", true)),
			).Optional(),
			secretName("password_secret_name", "password", "password").Required(),
		)),
		Case("OIDC", Block("oidc", "Sign in with a token from an OpenID Connect provider.",
			masterURL(),
			String("identity_provider_url", "Address of the token's issuer.").Required().Wire("oidcIdentityProviderUrl"),
			String("username", "The user's name there.").Required().Wire("oidcUsername"),
			secretName("password_secret_name", "oidcPassword", "user's password").Required(),
			secretName("client_id_secret_name", "oidcClientId", "client ID").Required(),
			secretName("client_secret_secret_name", "oidcSecret", "client secret"),
			String("scopes", "The scopes to ask for.").List().Wire("oidcScopes").Via(Joined(" ")),
		)),
		Case("SERVICE_ACCOUNT", Block("service_account", "Sign in with a service account's token.",
			masterURL(),
			secretName("service_account_token_secret_name", "serviceAccountToken", "token").Required(),
			secretName("ca_certificate_secret_name", "caCert", "certificate of the cluster's authority"),
		)),
	).Tagged("authType", ".")
}
