package firstgen

import (
	"context"
	"errors"
	"fmt"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var environments = files{path: environmentPath, keys: []string{"description", "environmentType", "variableOverrides"}}

var _ = register(Resource{
	Name: "harness_environment",
	Doc:  "An environment of an application: a stage, such as QA or production, that holds infrastructure definitions.",
	Fields: func() Fields {
		return Fields{
			fileHeader("ENVIRONMENT"),
			appID(),
			harness.Description(),
			Enum("type", "Whether it counts as production in permissions and usage scopes.", "PROD", "NON_PROD").
				Required().Wire("environmentType"),
			variables("variable_override", "Values that service variables take in this environment.",
				Enum("type", "Whether `value` is plain text or names a secret.", "TEXT", "ENCRYPTED_TEXT"),
				String("service_name", "The service to which it applies. Left unset, it applies to all."),
			).Wire("variableOverrides"),
		}
	},
	API:    environments,
	Import: "{app_id}/{id}",
	Unique: []string{"app_id", "name"},
	Lookup: &Lookup{
		Doc:      "Looks up an environment of an application by its ID or its name.",
		Required: []string{"app_id"},
		Optional: []string{"name"},
		Computed: []string{"variable_override"},
		Extra:    func() Fields { return Fields{String("environment_id", "ID of the environment.").Wire("id")} },
		Find: func(ctx context.Context, call *Call) (Doc, error) {
			if call.ID = call.Text("environment_id"); call.ID != "" {
				return environments.Read(ctx, call)
			}
			if call.Text("name") == "" {
				return nil, errors.New("give its `environment_id` or its `name`")
			}
			return environments.byName(ctx, call)
		},
	},
	Address: Address{Parents: Parents{"application": "app_id"}},
})

func environmentName(ctx context.Context, call *Call, appID, id string) (string, error) {
	entries, err := readDirectory(ctx, call, appID)
	if err != nil {
		return "", err
	}
	file, err := entries.withID(id, environmentPath)
	if err != nil {
		return "", fmt.Errorf("environment %q: %w", id, err)
	}
	return file.name(environmentPath), nil
}
