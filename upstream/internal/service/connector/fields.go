package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

func delegateSelectors() *Field {
	return String("delegate_selectors", "Tags of the delegates that may use it.").Set()
}

func executeOnDelegate() *Field {
	return Bool("execute_on_delegate", "Whether to connect through a delegate rather than from Harness's own servers.")
}

// inheritFromDelegate only marks its Case.
func inheritFromDelegate() *Field {
	return Bool("inherit_from_delegate", "Whether to use the identity under which the delegate runs.").Local()
}

func defaultManager(name string) *Field {
	return Bool(name, "Whether new secrets of its scope go to this secret manager unless they name another.").Wire("default")
}

// textOrRef is a value that is given either as it is or through a secret.
func textOrRef(name, what string) *Field { return textOrRefAt(name, what, "") }

// textOrRefAt is textOrRef for a value that the API calls by another name.
func textOrRefAt(name, what, wire string) *Field {
	text, ref := String(name, "The "+what+"."), SecretRef(name+"_ref", what)
	if wire != "" {
		return OneOf(text.Wire(wire), ref.Wire(wire+"Ref"))
	}
	return OneOf(text, ref)
}

func username() *Field { return textOrRef("username", "user name") }

func passwordRef() *Field { return SecretRef("password_ref", "password") }

func tokenRef() *Field { return SecretRef("token_ref", "access token") }

// login is a block of a user name and a password.
func login(name string) *Field {
	return Block(name, "Sign in with a user name and a password.", username(), passwordRef().Required())
}

// loginOrAnonymous is how registries and repositories of artifacts sign in.
func loginOrAnonymous(credentials *Field) *Field {
	return Object("auth", Union(Case("UsernamePassword", credentials), Case("Anonymous")))
}

// gcpWorkloadIdentity is what Google Cloud needs to accept Harness's OIDC token.
func gcpWorkloadIdentity() *Field {
	return Group(
		String("workload_pool_id", "ID of the workload identity pool.").Required(),
		String("provider_id", "ID of the pool's OIDC provider that trusts Harness.").Required(),
		String("service_account_email", "Service account to act as.").Required(),
	)
}

func gcpOIDC(more ...*Field) *Field {
	return Block("oidc_authentication", "Sign in through workload identity federation, with no stored key.",
		gcpWorkloadIdentity(),
		String("gcp_project_id", "Number of the Google Cloud project that holds the pool.").Required(),
		Group(more...),
	).Plural()
}
