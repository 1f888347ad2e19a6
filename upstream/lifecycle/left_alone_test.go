package lifecycle

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// A program that only leaves an object alone must keep working, even where it could not create that object.

func TestDoubtfulInputsOnlyWarn(t *testing.T) {
	for _, c := range []struct {
		name    string
		lacking []string
		want    string
	}{
		{"autostopping_alert", []string{"applicable_to_all_rules"}, "watches no rule"},
		{"autostopping_azure_gateway", []string{"subnet_id"}, "a new gateway needs `subnet_id`"},
		{"governance_rule_enforcement", []string{"target_regions"}, "at least one region"},
		{"governance_rule_enforcement", []string{"rule_ids", "rule_set_ids"}, "runs no rule"},
	} {
		t.Run(c.name+"/"+c.lacking[0], func(t *testing.T) {
			s, name := NewStack(t, emulator.Options{}), "harness_"+c.name
			config := s.Prepare(t, name)
			require.Empty(t, must(s.Validate(name, config)))
			require.Contains(t, strings.Join(must(s.Validate(name, tree.Without(config, c.lacking...))), "\n"), c.want)
		})
	}
}

func TestGatewayWhoseProgramLacksItsSubnetCanBeRenamed(t *testing.T) {
	s := NewStack(t, emulator.Options{})
	state := s.ApplyExample(t, "harness_autostopping_azure_gateway")
	config := tree.Without(s.Example.Config, "subnet_id")
	require.Empty(t, must(s.Plan(state, config)).Changes)

	config["name"] = "renamed"
	imported := must(s.Import(state.Type, must(s.Apply(state, config)).ID()))
	require.Equal(t, "renamed", imported.Values["name"])
	require.Equal(t, "staging-edge", imported.Values["subnet_id"])
}

func TestSpecThatIsNotJSONStopsOnlyAWrite(t *testing.T) {
	for _, path := range []string{"request.spec", "request.slo_target.spec"} {
		t.Run(path, func(t *testing.T) {
			s := NewStack(t, emulator.Options{})
			state := s.ApplyExample(t, "harness_platform_slo")
			config := tree.Clone(s.Example.Config)
			tree.Put(config, path, "periodLength: 28d")
			tree.Put(state.Values, path, "periodLength: 28d")
			start := len(s.Emulator.Requests())

			warnings := must(s.Validate(state.Type, config))
			require.Len(t, warnings, 1)
			require.Contains(t, warnings[0], "`"+path+"` cannot be applied: it is not valid JSON")
			require.Empty(t, must(s.Plan(state, config)).Changes)
			state = must(s.Refresh(state))
			require.Empty(t, must(s.Plan(state, config)).Changes, "after a refresh")

			tree.Put(config, "request.name", "Renamed")
			for _, from := range []State{{Type: state.Type}, state} {
				_, err := s.Apply(from, config)
				require.ErrorContains(t, err, "nothing was written: it is not valid JSON")
			}
			for _, request := range s.Emulator.Requests()[start:] {
				require.Equal(t, http.MethodGet, request.Method, request.Path)
			}

			mended := must(s.Refresh(must(s.Apply(state, s.Example.Config))))
			require.Equal(t, tree.At(s.Example.Config, path), tree.At(mended.Values, path))
		})
	}
}
