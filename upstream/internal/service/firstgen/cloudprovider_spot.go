package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var _ = cloudProvider("SPOT_INST", []string{"spotInstAccountId", "spotInstToken"}, Resource{
	Name: "harness_cloudprovider_spot",
	Doc:  "A cloud provider for a Spot account, through which AMI services deploy to Elastigroups.",
	Fields: func() Fields {
		return Fields{
			String("account_id", "ID of the account at Spot, not at Harness.").Required().Wire("spotInstAccountId"),
			secretName("token_secret_name", "spotInstToken", "API token for Spot").Required(),
		}
	},
})
