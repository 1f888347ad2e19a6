package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("kubernetes_cloud_cost", "CEK8sCluster", "Gives Cloud Cost Management access to a Kubernetes cluster.",
	ByIdentifier(), func() Fields {
		return Fields{
			String("connector_ref", "Kubernetes connector that reaches the cluster.").Required().RefersTo(ConnectorKind),
			costFeatures("BILLING", "OPTIMIZATION", "VISIBILITY"),
		}
	})
