package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("vault", "Vault", "A secret manager that keeps secrets in HashiCorp Vault.", ByIdentifier(), func() Fields {
	return Fields{
		String("vault_url", "URL of the Vault server.").Required(),
		String("namespace", "Vault Enterprise namespace to work in."),
		String("base_path", "Path in the engine under which Harness stores secrets."),
		Bool("secret_engine_manually_configured", "Whether the engine is named here rather than found by Harness."),
		String("secret_engine_name", "Mount path of the key-value engine."),
		Int("secret_engine_version", "Version of the key-value engine, 1 or 2."),
		Bool("read_only", "Whether Harness may only refer to secrets that are already in Vault."),
		Bool("is_read_only", "The API's older name for `read_only`.").Twin("read_only", "Set only one of them"),
		defaultManager("default"),
		Bool("is_default", "The API's older name for `default`.").Twin("default", "Set only one of them"),
		delegateSelectors(),
		executeOnDelegate().Default(true),
		vaultSignIn(),
	}
})

// vaultSignIn is flat, and all of it is sent: Harness picks the method from the flags and from what is set.
func vaultSignIn() *Field {
	return Group(
		Enum("access_type", "How to sign in.", "APP_ROLE", "TOKEN", "VAULT_AGENT", "AWS_IAM", "K8s_AUTH", "JWT"),
		SecretRef("auth_token", "Vault token").Computed(),
		Int("renewal_interval_minutes", "Minutes between renewals of the token, or 0 for none.").Required(),

		String("app_role_id", "Role ID, for AppRole."),
		SecretRef("secret_id", "AppRole's secret ID"),
		Bool("renew_app_role_token", "Whether to renew the token that AppRole gave rather than sign in again.").Computed(),

		Bool("use_vault_agent", "Whether a Vault Agent beside the delegate supplies the token."),
		String("sink_path", "File to which the agent writes the token."),

		Bool("use_aws_iam", "Whether to sign in with the delegate's AWS identity."),
		String("aws_region", "Region in which the AWS request is signed."),
		String("vault_aws_iam_role", "Vault role to take, for AWS."),
		SecretRef("xvault_aws_iam_server_id", "value of the X-Vault-AWS-IAM-Server-ID header"),

		Bool("use_k8s_auth", "Whether to sign in with the delegate's Kubernetes service account."),
		String("vault_k8s_auth_role", "Vault role to take, for Kubernetes."),
		String("k8s_auth_endpoint", "Mount path of the Kubernetes method."),
		String("service_account_token_path", "File on the delegate that holds the service account's token."),

		Bool("use_jwt_auth", "Whether to sign in with Harness's OIDC token."),
		String("vault_jwt_auth_role", "Vault role to take, for JWT.").Wire("jwtAuthRole"),
		String("vault_jwt_auth_path", "Mount path of the JWT method.").Wire("jwtAuthPath"),
	)
}
