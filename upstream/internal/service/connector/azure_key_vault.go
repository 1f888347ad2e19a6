package connector

import (
	"fmt"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func init() {
	connector("azure_key_vault", "AzureKeyVault", "A secret manager that keeps secrets in Azure Key Vault.",
		ByIdentifier(), func() Fields {
			return Fields{
				String("vault_name", "Name of the key vault.").Required(),
				String("subscription", "ID of the subscription that holds the vault.").Required(),
				azureEnvironment(),
				String("tenant_id", "ID of the Entra tenant that holds the app."),
				String("client_id", "Client ID of the app to sign in as."),
				SecretRef("secret_key", "app's client secret"),
				Bool("use_managed_identity", "Whether to use the delegate's managed identity rather than an app.").Default(false),
				azureIdentityType("azure_managed_identity_type"),
				String("managed_client_id", "Client ID of a user-assigned identity."),
				Bool("enable_purge", "Whether a deleted secret is also purged from the vault.").Default(false),
				defaultManager("is_default").Wire("isDefault", "default"),
				delegateSelectors(),
			}
		}).Rule = checkKeyVaultSignIn
}

func checkKeyVaultSignIn(config Doc) error {
	need := func(when string, names ...string) error {
		if missing := unset(config, names...); len(missing) > 0 {
			return fmt.Errorf("set `%s`, or else %s", strings.Join(missing, "`, `"), when)
		}
		return nil
	}
	switch managed := config["use_managed_identity"]; {
	case tree.IsZero(managed):
		return need("set `use_managed_identity`", "tenant_id", "client_id", "secret_key")
	case managed != true: // not known yet
		return nil
	case config["azure_managed_identity_type"] == "UserAssignedManagedIdentity":
		return need("use a system-assigned identity", "managed_client_id")
	}
	return need("turn `use_managed_identity` off", "azure_managed_identity_type")
}
