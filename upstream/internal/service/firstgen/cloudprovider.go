package firstgen

import (
	"context"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

// cloudProvider completes the declaration of one kind of cloud provider. If its keys hold the restrictions, it has a usage scope.
func cloudProvider(wireType string, keys []string, r Resource) *Resource {
	own, scoped := r.Fields, slices.Contains(keys, "usageRestrictions")
	api := files{path: "Setup/Cloud Providers/{name}.yaml", keys: keys}
	if scoped {
		api.toFile, api.fromFile = toRestrictions, fromRestrictions
	}
	r.API, r.Import, r.Unique = cloudProviderAPI{api}, "{id}", []string{"name"}
	r.Address.Kind = "cloudprovider"
	r.Fields = func() Fields {
		fields := append(Fields{fileHeader(wireType)}, own()...)
		if scoped {
			fields = append(fields, usageScope())
		}
		return fields
	}
	return register(r)
}

// cloudProviderAPI deletes through GraphQL.
type cloudProviderAPI struct{ files }

func (cloudProviderAPI) Delete(ctx context.Context, call *Call) error {
	return command(ctx, call, "deleteCloudProvider", Doc{"cloudProviderId": call.ID})
}

// secretName refers to a secret by its name.
func secretName(name, wire, what string) *Field {
	return String(name, "Name of the secret that holds the "+what+".").Wire(wire).Via(bySecretName)
}

// notWithUsageScope is the rule of a credential: a thing that uses a secret takes its usage scope from it.
var notWithUsageScope = notWith("usage_scope")

func skipValidation() *Field {
	return Bool("skip_validation", "Whether Harness saves it without trying to connect.").Default(false)
}
