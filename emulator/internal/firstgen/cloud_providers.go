package firstgen

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

// cloudProviderTypes gives the GraphQL type for the type in a cloud provider's file.
var cloudProviderTypes = map[string]string{
	"AWS": "AwsCloudProvider", "AZURE": "AzureCloudProvider", "GCP": "GcpCloudProvider", "KUBERNETES_CLUSTER": "KubernetesCloudProvider",
	"PCF": "PcfCloudProvider", "PHYSICAL_DATA_CENTER": "PhysicalDataCenterCloudProvider", "SPOT_INST": "SpotInstCloudProvider",
}

func init() {
	serveField("cloudProviderByName", func(c *kit.Call) (kit.Doc, error) {
		name := kit.Text(c.Args, "name")
		r := place{cloudProviders, "", "Cloud Providers/" + name + ".yaml"}.find(c)
		if r == nil {
			return nil, kit.NotFound("Cloud Provider does not exist")
		}
		kind := kit.Text(r.Data, "document.type")
		return kit.Doc{"__typename": cloudProviderTypes[kind], "id": r.ID, "name": name, "type": kind, "createdAt": r.CreatedAt}, nil
	})
	// DeleteCloudProviderDataFetcher says nothing of one that is missing.
	serveMutation("deleteCloudProvider", func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		c.Store.Delete(c.Scope.Key(cloudProviders.kind, kit.Text(input, "cloudProviderId")))
		return kit.Doc{}, nil
	})
}
