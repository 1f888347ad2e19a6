package featureflags

import (
	"context"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_ff_api_key",
	Doc:    "A key with which a Feature Flags SDK reads one environment. Harness shows its value once, at creation.",
	Family: Plain,
	Fields: func() Fields {
		return Fields{
			AnyIdentifier(), Name(), Description().Unreturned(), ProjectInRoute(),
			String("env_id", "Identifier of the environment.").Required().Local(),
			String("type", `"Server" or "Client", after where the SDK runs.`).Required().Same(strings.EqualFold),
			Int("expired_at", "When it expires, as a Unix time.").Unreturned(),
			String("api_key", "The key.").Output().Secret().Masked(),
		}
	},
	API:       sdkKeys{Routes("/cf/admin/apikey/{id}?{scope}&environmentIdentifier={env_id}")},
	Unique:    []string{"org_id", "project_id", "env_id", "identifier"},
	Immutable: true,
	Address:   Address{Parents: Parents{EnvironmentKind: "env_id"}},
})

type sdkKeys struct{ REST }

// Read drops what stands in the key's place, which for a server key is not the key.
func (s sdkKeys) Read(ctx context.Context, call *Call) (Doc, error) {
	key, err := s.REST.Read(ctx, call)
	delete(key, "apiKey")
	return key, err
}

// Resume discards a key whose value was lost with the reply. Nobody can be using it.
func (s sdkKeys) Resume(ctx context.Context, call *Call, _ Doc) (Doc, error) {
	return nil, call.Remake(ctx)
}
