package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("gcp_kms", "GcpKms", "A secret manager that encrypts secrets with a key in Google Cloud KMS.",
	ByIdentifier(), func() Fields {
		return Fields{
			String("gcp_project_id", "Google Cloud project that holds the key.").Required().Wire("projectId"),
			String("region", "Location of the key ring.").Required(),
			String("key_ring", "Key ring that holds the key.").Required(),
			String("key_name", "Name of the symmetric key.").Required(),
			// Both ways share one list of delegates and have no tag, so each is told by the absence of the other.
			OneOf(
				unlessReplyHas("oidcDetails.providerId", Block("manual", "Sign in with a service account's key.",
					SecretRef("credentials", "key file").Required(), delegateSelectors(),
				).Inline()),
				unlessReplyHas("credentials", gcpOIDC(delegateSelectors().Wire("^delegateSelectors")).Wire("oidcDetails")),
			),
			executeOnDelegate().Default(true),
			defaultManager("default").Default(false),
		}
	})

// unlessReplyHas reads a field only from replies that have no text at a path.
func unlessReplyHas(path string, f *Field) *Field { return Union(Case("", f)).Tagged(path, ".") }
