package cd

import (
	"github.com/pulumi/pulumi-harness/upstream/internal/definition"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/gitstore"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

const inEnvironment = "{scope}&environmentIdentifier={env_id}"

var infrastructures = gitstore.Store{
	REST: REST{
		Post:   "POST /ng/api/infrastructures?" + gitstore.CreateQuery,
		Get:    "GET /ng/api/infrastructures/{id}?" + inEnvironment + "&" + gitstore.ReadQuery,
		Put:    "PUT /ng/api/infrastructures?" + gitstore.UpdateQuery,
		Remove: "DELETE /ng/api/infrastructures/{id}?" + inEnvironment + "&forceDelete={force_delete}",
		Unwrap: "infrastructure",
	},
	Import:     "POST /ng/api/infrastructures/import?" + inEnvironment + "&" + gitstore.ImportQuery,
	Move:       "PUT /ng/api/infrastructures/{id}/update-git-metadata?" + inEnvironment + "&" + gitstore.MoveQuery,
	Definition: definition.YAML{Attribute: "yaml", Root: "infrastructureDefinition", Also: []string{"type"}},
}

var _ = Register(Resource{
	Name:   "harness_platform_infrastructure",
	Doc:    "An infrastructure definition: the cluster, namespace or hosts to which an environment deploys.",
	Family: NGBySize,
	Fields: func() Fields {
		yaml := infrastructures.Definition
		return Fields{
			namedInYAML(yaml),
			yaml.Mirror(Tags().Computed()),
			AnyScope(),
			environmentID(),
			yaml.Mirror(String("type", `Kind of target, such as "KubernetesDirect" or "ECS".`)),
			yaml.WarnUnlessRepeated(String("deployment_type", `Kind of service that it takes, such as "Kubernetes".`), "deploymentType").
				Computed().Unsent(),
			yaml.Field("Its definition. It is needed unless the infrastructure is imported from Git.").KeptIfUnset().
				Repeats("env_id", yaml.Root+".environmentRef"),
			ForceDelete(),
			environmentGitDetails(),
		}
	},
	API:    infrastructures,
	Import: ScopePrefix + "{env_id}/{identifier}",
	Lookup: onBranch(&Lookup{
		Required: []string{"identifier", "env_id"},
		Optional: []string{"name", "org_id", "project_id"},
		Omit:     environmentGitOnly("force_delete"),
	}),
	Address: Address{Parents: Parents{EnvironmentKind: "env_id"}},
})
