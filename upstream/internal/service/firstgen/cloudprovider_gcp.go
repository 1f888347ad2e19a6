package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var gcpKeys = []string{"delegateSelectors", "skipValidation", "serviceAccountKeyFileContent", "useDelegateSelectors", "usageRestrictions"}

var _ = cloudProvider("GCP", gcpKeys, Resource{
	Name: "harness_cloudprovider_gcp",
	Doc:  "A cloud provider for Google Cloud, reached with a service account's key or with a delegate's own credentials.",
	Fields: func() Fields {
		return Fields{
			OneOf(
				Group(
					String("delegate_selectors", "Selectors of the delegates whose credentials are used.").List().Unordered(),
					Const("useDelegateSelectors", true),
				),
				secretName("secret_file_id", "serviceAccountKeyFileContent", "service account's key file").Check(notWithUsageScope),
			).Optional(),
			skipValidation().Check(notWith("secret_file_id")),
		}
	},
})
