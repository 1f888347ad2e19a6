package autostopping

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = Register(rule("ecs", "containers", "an Amazon ECS service", func() Fields {
	return Fields{
		customDomains(),
		Block("container", "The service that it manages.",
			String("cluster", "Name of the ECS cluster.").Required(),
			String("service", "Name of the service.").Required(),
			String("region", "Region of the cluster.").Required(),
			Int("task_count", "How many tasks to start.").Default(1),
		).Wire("routing.container_svc"),
		httpRouting(),
	}
}, "dry_run"))
