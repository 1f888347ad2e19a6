package firstgen

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

var _ = service("kubernetes", "KUBERNETES", "A service that deploys a container image with Kubernetes manifests.", func() *Field {
	return Group(
		artifact("DOCKER")(),
		Enum("helm_version", "Version of Helm that renders its charts.", "V2", "V3").Default("V2"),
	)
}, "helmVersion")
