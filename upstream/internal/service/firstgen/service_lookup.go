package firstgen

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = register(Resource{
	Name: "harness_service",
	Doc:  "Looks up a service of any kind by its ID.",
	Fields: func() Fields {
		return Fields{
			String("id", "ID of the service.").Required(),
			String("app_id", "ID of the application that holds it.").Required().Local(),
			Outputs(
				harness.Name(),
				harness.Description(),
				String("type", `How it is deployed, such as "KUBERNETES".`).Wire("deploymentType"),
				String("artifact_type", `What it deploys, such as "DOCKER".`),
				String("helm_version", "Version of Helm that it uses, if any."),
				String("template_uri", "The deployment template of a custom service.").Wire("deploymentTypeTemplateUri"),
				String("tags", "Its tags, by name.").Map(),
			),
		}
	},
	Lookup: &Lookup{Find: services.Read},
})
