package lifecycle

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
)

// delivery is a stack whose steps fail the test, for the tests of pipelines, services and their like.
type delivery struct {
	*Stack
	t *testing.T
}

func newDelivery(t *testing.T) delivery {
	t.Parallel()
	return delivery{NewStack(t, emulator.Options{}), t}
}

// inWeb returns a configuration in the baseline's project, with later values laid over earlier ones.
func inWeb(layers ...Doc) Doc {
	config := Doc{"org_id": "acme", "project_id": "web"}
	for _, layer := range layers {
		maps.Copy(config, layer)
	}
	return config
}

func (d delivery) got(state State, err error) State {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
	return state
}

// create takes a type's name without "harness_platform_".
func (d delivery) create(kind string, config Doc) State {
	d.t.Helper()
	return d.got(d.createValid("harness_platform_"+kind, config))
}

func (d delivery) plan(state State, config Doc) Plan {
	d.t.Helper()
	plan, err := d.Plan(state, config)
	if err != nil {
		d.t.Fatal(err)
	}
	return plan
}

// settled wants no diff, before a refresh and after.
func (d delivery) settled(state State, config Doc) State {
	d.t.Helper()
	refreshed := d.got(d.Refresh(state))
	for _, state := range []State{state, refreshed} {
		if changes := d.plan(state, config).Changes; len(changes) > 0 {
			d.t.Fatalf("a plan shows %v", changes)
		}
	}
	return refreshed
}

func (d delivery) stored(kind, id string) Doc {
	d.t.Helper()
	object, found := d.Emulator.Object(kind, "acme", "web", id)
	if !found {
		d.t.Fatalf("the server has no %s %q", kind, id)
	}
	return object.Data
}

func (d delivery) fileOn(branch, path string) any {
	for _, object := range d.Emulator.Objects() {
		if object.Kind == "git_file" && object.Parent == "platform:"+branch && object.ID == path {
			return object.Data["content"]
		}
	}
	return nil
}

// mentions wants an error or a text that has all the words.
func (d delivery) mentions(subject any, words ...string) {
	d.t.Helper()
	text, _ := subject.(string)
	if err, isError := subject.(error); isError {
		text = err.Error()
	}
	if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
		d.t.Errorf("got %q, which should have all of %q", text, words)
	}
}

func requestTo(method, pathEnd string) func(emulator.Request) bool {
	return func(r emulator.Request) bool { return r.Method == method && strings.HasSuffix(r.Path, pathEnd) }
}
