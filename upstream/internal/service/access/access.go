package access

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

func accountID() *Field {
	return String("account_id", "Identifier of the account that holds it.").Required().Wire("accountIdentifier")
}

func allowedScopeLevels() *Field {
	return String("allowed_scope_levels", `Where it can be assigned: "account", "organization" or "project".`).Set().Computed()
}
