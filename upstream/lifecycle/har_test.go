package lifecycle

import (
	"fmt"
	"maps"
	"strings"
	"testing"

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
		c := newAccessCase(t, "har_registry")
		maps.Copy(c.config, proxyConfig(settings))
		if changes := must(c.Plan(must(c.Refresh(c.apply(State{}, nil))), c.config)).Changes; len(changes) > 0 {
			t.Errorf("%v shows %v", settings, changes)
		}
	}
}

func TestProxyRefusesSecretOfAnotherManager(t *testing.T) {
	c := newAccessCase(t, "har_registry")
	placeSecret(c.Emulator, "elsewhere", "org.vault")
	auth := Doc{"auth_type": "UserPassword", "user_name": "bot", "secret_identifier": "elsewhere"}
	_, err := c.try(State{}, proxyConfig(Doc{"auth": []any{auth}}))
	c.wantRefusal(err, "is in org.vault")
	c.wantHeld("har_registry", "identifier", "docker-hub")
}

func TestRegistryOutlivesFailedMetadata(t *testing.T) {
	c := newAccessCase(t, "har_registry")
	c.config["metadata"] = Doc{"team": "web"}
	c.fail("PUT", "/metadata", emulator.Fault{Status: 403, Body: `{"message":"no"}`})
	state, err := c.try(State{}, nil)
	c.wantRefusal(err, "saving its metadata")
	state = c.apply(must(c.Refresh(state)), nil)
	c.wantHeld("har_registry", "metadata.value", "<nil>", "web")

	c.fail("GET", "/metadata", emulator.Fault{Times: 9, Lag: true})
	state, err = c.Refresh(state)
	if c.wantRefusal(err, "reading its metadata"); !state.Exists() {
		t.Error("it left state")
	}
}

func TestLifecycleRuleWarnsOfPatternThatDoesNotCount(t *testing.T) {
	c := newAccessCase(t, "har_lifecycle_rule")
	tree.Object(c.config["filter_config"])["version_name_allowed_pattern"] = []any{"1.*"}
	if warnings := must(c.Validate(c.Example.Type, c.config)); !strings.Contains(fmt.Sprint(warnings), "does not narrow the rule") {
		t.Errorf("the warnings are %q", warnings)
	}
	c.apply(State{}, nil)
	c.wantHeld("har_lifecycle_rule", "filterConfig", "map[packageType:DOCKER tagNameAllowedPattern:[preview-*]]")
}
