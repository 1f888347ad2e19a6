package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("jdbc", "JDBC", "Connects Harness to a database, for Database DevOps.",
	ByIdentifier("execute_on_delegate"), func() Fields {
		return Fields{
			String("url", "JDBC URL of the database.").Required(),
			delegateSelectors(),
			executeOnDelegate().Added().Implied(true),
			Block("credentials", "How to sign in.",
				Enum("auth_type", "Which block holds the credentials.",
					"UsernamePassword", "ServiceAccount", "KeyPair", "InheritFromDelegate", "Oidc").Default("UsernamePassword").Wire("type"),
				Object("spec", jdbcCredentials()),
			).Required().Wire("auth"),
		}
	})

func jdbcCredentials() *Field {
	when := func(authType string, block *Field) *Field { return When("auth_type", authType, block.Inline()) }
	return AnyOf(
		When("auth_type", "UsernamePassword",
			OneOf(login("username_password").Inline(), Group(username(), AnyOf(passwordRef()))).Optional(),
		),
		when("ServiceAccount", Block("service_account", "Sign in with a Kubernetes service account's token.",
			tokenRef().Required().Wire("serviceAccountTokenRef"),
		)),
		when("KeyPair", Block("key_pair", "Sign in with a private key, as Snowflake allows.",
			username(),
			SecretRef("private_key_file_ref", "private key").Required(),
			SecretRef("private_key_passphrase_ref", "key's passphrase"),
		)),
		// The block may be empty, so only the type shows that a reply has it.
		When("auth_type", "InheritFromDelegate", Union(
			Case("InheritFromDelegate", Block("inherit_from_delegate", "Use the delegate's cloud identity.", username().Optional())),
		).Tagged("^type", ".")),
		when("Oidc", Block("oidc", "Sign in with Harness's OIDC token, with no stored password.",
			Enum("provider_type", "Cloud that runs the database.", "Gcp").Required().Wire("type"),
			Block("gcp_oidc", "Workload identity federation in Google Cloud.",
				gcpWorkloadIdentity(),
				String("project_number", "Number of the project that holds the pool.").Required(),
			).Wire("spec"),
		)),
	)
}
