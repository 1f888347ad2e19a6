package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var _ = cloudProvider("AZURE", []string{"azureEnvironmentType", "clientId", "tenantId", "key"}, Resource{
	Name: "harness_cloudprovider_azure",
	Doc:  "A cloud provider for an Azure tenant, reached as a registered application.",
	Fields: func() Fields {
		return Fields{
			Enum("environment_type", "The Azure cloud that has the tenant.", "AZURE", "AZURE_US_GOVERNMENT").
				Default("AZURE").Wire("azureEnvironmentType"),
			String("client_id", "Client ID of the registered application.").Required(),
			String("tenant_id", "ID of the directory in which it is registered.").Required(),
			secretName("key", "key", "application's client secret").Required(),
			Const("usageRestrictions", Doc{}), // only a new file starts with none
		}
	},
})
