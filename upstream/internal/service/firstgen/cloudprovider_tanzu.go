package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var _ = cloudProvider("PCF", []string{"endpointUrl", "password", "skipValidation", "username", "usernameSecretId"}, Resource{
	Name: "harness_cloudprovider_tanzu",
	Doc:  "A cloud provider for a foundation of Tanzu Application Service, formerly Pivotal Cloud Foundry.",
	Fields: func() Fields {
		return Fields{
			String("endpoint", "Host of the foundation's API.").Required().Wire("endpointUrl"),
			OneOf(
				String("username", "The user as whom Harness signs in."),
				secretName("username_secret_name", "usernameSecretId", "user's name"),
			).Optional(),
			secretName("password_secret_name", "password", "user's password").Required(),
			skipValidation(),
		}
	},
})
