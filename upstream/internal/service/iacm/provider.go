package iacm

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

const providersPath = "/iacm/api/providers"

var _ = Register(Resource{
	Name:   "harness_platform_infra_provider",
	Doc:    "A provider in the account's IaCM registry. Deleting it deletes all its versions.",
	Family: iacm,
	Fields: func() Fields {
		return Fields{
			providerSummary(),
			Outputs(Blocks("versions", "Its versions.",
				String("version", "The version."),
				Bool("synced", "Whether the registry has taken in the version's files."),
				String("files", "Names of those files.").List(),
			)),
		}
	},
	API: REST{
		Post: "POST " + providersPath + "/{type}", All: "GET " + providersPath,
		Get: "GET " + providersPath + "/{id}", Remove: "DELETE " + providersPath + "/{id}",
	},
	ServerID: "id",
	Import:   "{id}",
	Unique:   []string{"type"},
	Reread:   true,
	Lookup:   &Lookup{Required: []string{"id"}},
})

var _ = Register(Resource{
	Name:   "harness_platform_infra_providers",
	Doc:    "Lists the providers in the account's IaCM registry.",
	Family: iacm,
	Fields: func() Fields { return Fields{Outputs(Blocks("providers", "The providers.", providerSummary()))} },
	Lookup: listing("providers", "GET "+providersPath, "providers"),
})

func providerSummary() *Field {
	return Group(
		providerType().Replace().Unsent(),
		String("description", "What it is for. Harness cannot change it after the create.").CreateOnly(),
		Outputs(serverID(), owningAccount(), timestamp("created", "created"), timestamp("updated", "last changed")),
	)
}

func providerType() *Field {
	return String("type", `Name of the provider in source addresses, such as "aws".`).Required()
}
