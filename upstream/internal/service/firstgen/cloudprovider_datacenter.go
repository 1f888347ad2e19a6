package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var _ = cloudProvider("PHYSICAL_DATA_CENTER", []string{"usageRestrictions"}, Resource{
	Name:   "harness_cloudprovider_datacenter",
	Doc:    "A cloud provider for hosts of your own. The infrastructure definitions that use it list the hosts.",
	Fields: func() Fields { return nil },
})
