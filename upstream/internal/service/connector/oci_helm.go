package connector

import . "github.com/pulumi/pulumi-harness/upstream/internal/harness"

var _ = connector("oci_helm", "OciHelmRepo", "Connects Harness to an OCI registry that holds Helm charts.",
	ByIdentifier("force_delete"), helmRepository)
