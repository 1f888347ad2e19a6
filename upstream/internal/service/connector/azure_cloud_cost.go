package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("azure_cloud_cost", "CEAzure", "Gives Cloud Cost Management access to an Azure subscription.",
	ByIdentifier(), func() Fields {
		return Fields{
			String("tenant_id", "ID of the Entra tenant.").Required(),
			String("subscription_id", "ID of the subscription.").Required(),
			costFeatures("BILLING", "OPTIMIZATION", "VISIBILITY", "GOVERNANCE"),
			azureExport("billing_export_spec", `Where Azure exports the costs, which the feature "BILLING" needs.`),
			azureExport("billing_export_spec2", "A second export, of the other `billing_type`."),
		}
	})

func azureExport(name, doc string) *Field {
	return billingExport(name, doc,
		String("subscription_id", "Subscription that holds the storage account."),
		String("storage_account_name", "Storage account that receives the export."),
		String("container_name", "Container in the storage account."),
		String("directory_name", "Directory in the container."),
		String("report_name", "Name of the export."),
		String("billing_type", `Which costs it holds: "ACTUAL" or "AMORTIZED".`),
	)
}
