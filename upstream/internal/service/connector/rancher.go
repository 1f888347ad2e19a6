package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("rancher", "Rancher", "Connects Harness to the Kubernetes clusters that Rancher manages.",
	rancherLookup(), func() Fields {
		return Fields{
			delegateSelectors(),
			ForceDelete(),
			Const("credential.type", "ManualConfig"),
			Object("credential.spec",
				rancherURL(),
				Const("auth.type", "BearerToken"),
				rancherToken(SecretRef("bearer_token_ref", "token").Required().Wire("passwordRef")).Wire("auth.spec"),
			),
		}
	})

func rancherURL() *Field { return String("rancher_url", "URL of the Rancher server.").Required() }

func rancherToken(fields ...*Field) *Field {
	return Block("bearer_token", "Sign in with an API key's bearer token.", fields...)
}

// rancherLookup has the official data source's shape, in which the URL stands beside the token.
func rancherLookup() *Lookup {
	lookup := ByIdentifier("force_delete", "rancher_url")
	lookup.Extra = func() Fields {
		token := SecretRef("password_ref", "token").Required().Wire("auth.spec.passwordRef")
		return Fields{rancherToken(rancherURL(), token).Wire("spec.credential.spec")}
	}
	return lookup
}
