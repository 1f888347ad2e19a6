package firstgen

import (
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var services = files{
	path: applicationsFolder + "{app}/Services/{name}/Index.yaml",
	keys: []string{"artifactType", "deploymentType", "description", "configVariables"},
}

// service declares one kind of service. Its own fields decide the artifact's type, and the further keys of its file.
func service(kind, deploymentType, doc string, own func() *Field, keys ...string) *Resource {
	api := services
	api.keys = slices.Concat(api.keys, keys)
	return register(Resource{
		Name: "harness_service_" + kind,
		Doc:  doc,
		Fields: func() Fields {
			return Fields{
				fileHeader("SERVICE"),
				OfType("deploymentType", deploymentType),
				appID(),
				harness.Description(),
				variables("variable", "Variables that its manifests and workflows can use, and that environments can override.",
					String("type", `"TEXT", or "ENCRYPTED_TEXT" if `+"`value` names a secret."),
				).Wire("configVariables"),
				own(),
			}
		},
		API:     api,
		Import:  "{app_id}/{id}",
		Unique:  []string{"app_id", "name"},
		Address: Address{Kind: "service", Parents: Parents{"application": "app_id"}},
	})
}

// artifact gives a kind of service its one type of artifact, or the choice of several.
func artifact(types ...string) func() *Field {
	return func() *Field {
		if len(types) == 1 {
			return Const("artifactType", types[0])
		}
		return Enum("artifact_type", "What it deploys.", types...).Required().Replace()
	}
}
