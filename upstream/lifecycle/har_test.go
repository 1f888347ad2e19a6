package lifecycle

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func proxyConfig(settings Doc) Doc {
	maps.Copy(settings, Doc{"type": "UPSTREAM", "source": "PyPi"})
	return Doc{"package_type": "PYTHON", "config": []any{settings}}
}

func TestProxyAuthMayBeGivenEitherWay(t *testing.T) {
	for _, settings := range []Doc{
		{"auth_type": "Anonymous"},
		{"auth": []any{Doc{"auth_type": "Anonymous"}}},
		{"auth": []any{Doc{"auth_type": "UserPassword", "user_name": "bot", "secret_identifier": "proxy_password"}}},
	} {
		f := newExample(t, "platform_har_registry")
		maps.Copy(f.config, proxyConfig(settings))
		f.wantNoChange(f.refresh(f.apply(State{}, nil)), f.config)
	}
}

func TestProxyRefusesSecretOfAnotherManager(t *testing.T) {
	f := newExample(t, "platform_har_registry")
	placeSecret(f.Emulator, "elsewhere", "org.vault")
	auth := Doc{"auth_type": "UserPassword", "user_name": "bot", "secret_identifier": "elsewhere"}
	_, err := f.tryApply(State{}, proxyConfig(Doc{"auth": []any{auth}}))
	f.wantError(err, "is in org.vault")
	f.wantAllStored("har_registry", "identifier", "docker-hub")
}

func TestRegistryOutlivesFailedMetadata(t *testing.T) {
	f := newExample(t, "platform_har_registry")
	f.config["metadata"] = Doc{"team": "web"}
	f.failNext("PUT", "/metadata", emulator.Fault{Status: 403, Body: `{"message":"no"}`})
	state, err := f.tryApply(State{}, nil)
	f.wantError(err, "saving its metadata")
	state = f.apply(f.refresh(state), nil)
	f.wantAllStored("har_registry", "metadata.value", "<nil>", "web")

	f.failNext("GET", "/metadata", emulator.Fault{Times: 9, Lag: true})
	state, err = f.Refresh(state)
	f.wantError(err, "reading its metadata")
	assert.True(t, state.Exists(), "it left state")
}

func TestLifecycleRuleWarnsOfPatternThatDoesNotCount(t *testing.T) {
	f := newExample(t, "platform_har_lifecycle_rule")
	tree.Object(f.config["filter_config"])["version_name_allowed_pattern"] = []any{"1.*"}
	f.wantWarning(nil, "does not narrow the rule")
	f.apply(State{}, nil)
	f.wantAllStored("har_lifecycle_rule", "filterConfig", "map[packageType:DOCKER tagNameAllowedPattern:[preview-*]]")
}
