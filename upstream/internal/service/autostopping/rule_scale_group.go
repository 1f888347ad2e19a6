package autostopping

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(rule("scale_group", "clusters", "a scaling group of machines", func() Fields {
	return Fields{
		customDomains(),
		Block("scale_group", "The group that it manages, and its size while it runs.",
			String("id", "ID of the group in its cloud, such as an ARN.").Required(),
			String("name", "Name of the group.").Required(),
			String("region", "Region of the group."),
			String("zone", "Zone of the group.").Wire("availability_zones").Via(firstOfList("")),
			Int("desired", "How many machines to start.").Required(),
			Int("min", "Fewest machines.").Required(),
			Int("max", "Most machines.").Required(),
			Int("on_demand", "How many of the machines are not spot instances.").Required(),
		).Required().Wire("routing.instance.scale_group"),
		httpRouting(portsAndHealth()),
	}
}))
