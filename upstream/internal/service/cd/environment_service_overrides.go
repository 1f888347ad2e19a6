package cd

import (
	"context"
	"fmt"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const (
	serviceOverridesPath = "/ng/api/environmentsV2/serviceOverrides"
	ofService            = "?" + inEnvironment + "&serviceIdentifier={service_id}"
)

var serviceOverridesAPI = serviceOverrides{REST{
	Post:   "POST " + serviceOverridesPath,
	Put:    "POST " + serviceOverridesPath,
	Remove: "DELETE " + serviceOverridesPath + ofService,
	All:    "GET " + serviceOverridesPath + ofService,
}}

var _ = Register(Resource{
	Name: "harness_platform_environment_service_overrides",
	Doc: "Overrides of one service's variables, manifests and files in one environment, in the older form. " +
		`To import one of several, put its ID, "service-environment", in place of the environment.`,
	Family: NGBySize,
	Fields: func() Fields {
		return Fields{
			String("identifier", "The same as its ID.").Unsent().SetByHarness("it is made of `service_id` and `env_id`"),
			AnyScope(),
			environmentID().Wire("environmentIdentifier").ReadFrom("environmentRef"),
			String("service_id", "Identifier of the service.").Required().Replace().Wire("serviceIdentifier").ReadFrom("serviceRef"),
			YAML("yaml", "The overrides, under the key `serviceOverrides`.").Required(),
		}
	},
	API:    LookFirst{API: serviceOverridesAPI},
	ID:     "{service_id}-{env_id}",
	Import: ScopePrefix + "{env_id}",
	Reread: true,
	Lookup: &Lookup{
		Required: []string{"env_id"},
		Optional: []string{"org_id", "project_id", "service_id"},
		Computed: []string{"identifier"},
		Find:     serviceOverridesAPI.Read,
	},
	Address: Address{Parents: Parents{EnvironmentKind: "env_id", ServiceKind: "service_id"}},
})

// serviceOverrides reads from the environment's list.
type serviceOverrides struct{ REST }

func (s serviceOverrides) Read(ctx context.Context, call *Call) (Doc, error) {
	if service, environment, isID := strings.Cut(call.Text("env_id"), "-"); isID && call.Text("service_id") == "" {
		call.Attrs["service_id"], call.Attrs["env_id"] = service, environment
	}
	docs, err := s.List(ctx, call)
	if err != nil {
		return nil, err
	}
	var ids []string
	for _, doc := range docs {
		doc["identifier"] = tree.Text(doc, "serviceRef") + "-" + tree.Text(doc, "environmentRef")
		ids = append(ids, tree.Text(doc, "identifier"))
	}
	if len(docs) == 0 {
		return nil, ErrNotFound
	} else if len(docs) > 1 {
		return nil, fmt.Errorf("the environment overrides several services (%s): say which is meant", strings.Join(ids, ", "))
	}
	call.ID = ids[0]
	return docs[0], nil
}
