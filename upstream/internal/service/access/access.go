package access

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

const roleKind, resourceGroupKind, serviceAccountKind = "platform_roles", "platform_resource_group", "platform_service_account"

func accountID() *Field {
	return String("account_id", "Identifier of the account that holds it.").Required().Wire("accountIdentifier")
}

func allowedScopeLevels() *Field {
	return String("allowed_scope_levels", `Where it can be assigned: "account", "organization" or "project".`).Set().Computed()
}
