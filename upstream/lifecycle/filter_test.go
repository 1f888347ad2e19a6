package lifecycle

import (
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// wantSettled wants a refresh to find the object, and the configuration to show no change after it.
func (c accessCase) wantSettled(state State) {
	c.Helper()
	state = must(c.Refresh(state))
	if changes := must(c.Plan(state, c.config)).Changes; !state.Exists() || len(changes) > 0 {
		c.Errorf("exists: %v; a plan shows %v", state.Exists(), changes)
	}
}

func (c accessCase) wantWarning(words string) {
	c.Helper()
	if warnings := must(c.Validate(c.Example.Type, c.config)); !strings.Contains(strings.Join(warnings, "\n"), words) {
		c.Errorf("want a warning with %q, got %q", words, warnings)
	}
}

func TestFilterWithTwoTypesIsTrackedByTheOneThatHarnessHolds(t *testing.T) {
	c := newAccessCase(t, "filters")
	c.config["type"] = "Environment"
	c.wantWarning(`saves the filter as a "Connector"`)
	state := c.apply(State{}, nil)
	c.wantSettled(state)
	c.wantSettled(c.apply(c.apply(state, Doc{"name": "Renamed"}), nil))

	tree.Put(c.config, "filter_properties.filter_type", "Environment")
	if !must(c.Plan(state, c.config)).Replaces {
		t.Error("another type does not replace it")
	}
	must(c.Delete(state))
	c.wantHeld("filter", "name")
}

func TestPipelineFilterTags(t *testing.T) {
	c := newAccessCase(t, "pipeline_filters")
	tag := func(tag Doc) { tree.Put(c.config, "filter_properties.pipeline_tags", []any{tag}) }
	tag(Doc{"key": "nightly", "value": ""})
	state := c.apply(State{}, nil)
	c.wantSettled(state)
	c.wantHeld("pipeline_filter", "filterProperties.pipelineTags", "[map[key:nightly value:]]")

	tag(Doc{"team": "web"})
	_, err := c.Validate(c.Example.Type, c.config)
	c.wantRefusal(err, `has an entry "team"`)
}

func TestGitOpsFilterCriteriaAreLists(t *testing.T) {
	c := newAccessCase(t, "gitops_filters")
	for text, words := range map[string]string{
		`{"syncStatus":"Synced"}`: `give "syncStatus" a list`, `[]`: "a JSON object", `{"syncStatus":`: "not valid JSON",
	} {
		c.config["filter_properties"] = text
		_, err := c.Validate(c.Example.Type, c.config)
		c.wantRefusal(err, words)
	}
	c.config["filter_properties"] = "{\n  \"syncStatus\": [\"Synced\"]\n}\n"
	c.wantSettled(c.apply(State{}, nil))
}
