package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("gcp_cloud_cost", "GcpCloudCost", "Gives Cloud Cost Management access to a Google Cloud project.",
	ByIdentifier(), func() Fields {
		return Fields{
			String("gcp_project_id", "ID of the Google Cloud project.").Required().Wire("projectId"),
			String("service_account_email", "Harness's service account, to which the project grants access.").Required(),
			costFeatures("BILLING", "OPTIMIZATION", "VISIBILITY", "GOVERNANCE"),
			billingExport("billing_export_spec", `Where in BigQuery the costs are, which the feature "BILLING" needs.`,
				String("data_set_id", "The dataset.").Wire("datasetId"),
				String("table_id", "The table in the dataset."),
			),
		}
	})
