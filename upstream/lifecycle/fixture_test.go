package lifecycle

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// fixture is a Stack for the tests of one area. Its lower-case methods fail the test on an error.
//
// A method that takes changes lays them over config for that one call; a nil value removes an attribute.
// Given State{}, it creates a resource of the example's type.
type fixture struct {
	*Stack
	t      *testing.T
	config Doc // of the example's resource; a test may edit it
}

// newParallelFixture makes the test parallel, and prepares no example.
func newParallelFixture(t *testing.T) fixture {
	t.Parallel()
	return fixture{Stack: NewStack(t, emulator.Options{}), t: t}
}

// newExample creates what a resource's example needs, but not the resource. The name is its type without "harness_".
func newExample(t *testing.T, name string) fixture {
	s := NewStack(t, emulator.Options{})
	return fixture{s, t, s.Prepare(t, "harness_"+name)}
}

// withSecrets places secrets in acme/web, for a test's own configurations to name.
func (f fixture) withSecrets(ids ...string) fixture {
	for _, id := range ids {
		f.place(harness.SecretKind, "acme", "web", id)
	}
	return f
}

// inWeb returns a configuration in the baseline's project, acme/web, with later values laid over earlier ones.
func inWeb(layers ...Doc) Doc {
	config := Doc{"org_id": "acme", "project_id": "web"}
	for _, layer := range layers {
		maps.Copy(config, layer)
	}
	return config
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func (f fixture) configWith(changes Doc) Doc {
	config := Doc{}
	maps.Copy(config, f.config)
	maps.Copy(config, changes)
	maps.DeleteFunc(config, func(_ string, value any) bool { return value == nil })
	return config
}

// must takes the results of a Driver's method.
func (f fixture) must(state State, err error) State {
	f.t.Helper()
	require.NoError(f.t, err)
	return state
}

func (f fixture) tryApply(state State, changes Doc) (State, error) {
	state.Type = cmp.Or(state.Type, f.Example.Type)
	return f.Apply(state, f.configWith(changes))
}

func (f fixture) apply(state State, changes Doc) State {
	f.t.Helper()
	return f.must(f.tryApply(state, changes))
}

// converge validates and applies, and then wants no change to be left, before a refresh and after.
func (f fixture) converge(state State, changes Doc) State {
	f.t.Helper()
	state.Type = cmp.Or(state.Type, f.Example.Type)
	return (&life{T: f.t, Stack: f.Stack}).converge("apply", state, f.configWith(changes))
}

// create validates and creates a resource of any type, which is named without "harness_".
func (f fixture) create(name string, config Doc) State {
	f.t.Helper()
	return f.must(f.createValid("harness_"+name, config))
}

func (f fixture) refresh(state State) State {
	f.t.Helper()
	return f.must(f.Refresh(state))
}

func (f fixture) plan(state State, config Doc) Plan {
	f.t.Helper()
	plan, err := f.Plan(state, config)
	require.NoError(f.t, err)
	return plan
}

func (f fixture) lookup(typeName string, inputs Doc) Doc {
	f.t.Helper()
	found, err := f.Lookup(typeName, inputs)
	require.NoError(f.t, err)
	return found
}

func (f fixture) wantNoChange(state State, config Doc) {
	f.t.Helper()
	require.Empty(f.t, f.plan(state, config).Changes)
}

// wantSettled wants the object to exist, and no change before a refresh or after. It returns the refreshed state.
func (f fixture) wantSettled(state State, config Doc) State {
	f.t.Helper()
	f.wantNoChange(state, config)
	state = f.refresh(state)
	require.True(f.t, state.Exists(), "a refresh does not find it")
	f.wantNoChange(state, config)
	return state
}

// wantDrift says whether config shows a change after a refresh.
func (f fixture) wantDrift(state State, want bool) {
	f.t.Helper()
	changes := f.plan(f.refresh(state), f.config).Changes
	assert.Equal(f.t, want, len(changes) > 0, "a plan after a refresh shows %v", changes)
}

// wantGone answers every request with a fault. A refresh must then drop the resource, or else fail and keep it.
func (f fixture) wantGone(state State, fault emulator.Fault, want bool) {
	f.t.Helper()
	f.Emulator.Inject(fault)
	state, err := f.Refresh(state)
	if state.Exists() == want || (err == nil) != want {
		f.t.Errorf("%s, %s: want gone to be %v, got the ID %q and the error %v", state.Type, fault.Body, want, state.ID(), err)
	}
}

func (f fixture) wantText(text any, phrases ...string) {
	f.t.Helper()
	require.IsType(f.t, "", text)
	for _, phrase := range phrases {
		assert.Contains(f.t, text, phrase)
	}
}

func (f fixture) wantError(err error, phrases ...string) {
	f.t.Helper()
	require.Error(f.t, err, "want an error with %q", phrases)
	f.wantText(err.Error(), phrases...)
}

// wantMessage looks among the warnings and progress that operations have shown.
func (f fixture) wantMessage(phrase string) {
	f.t.Helper()
	f.wantText(strings.Join(f.Messages(), "\n"), phrase)
}

// wantWarning wants validation to pass with a warning.
func (f fixture) wantWarning(changes Doc, phrase string) {
	f.t.Helper()
	warnings, err := f.Validate(f.Example.Type, f.configWith(changes))
	require.NoError(f.t, err)
	f.wantText(strings.Join(warnings, "\n"), phrase)
}

// wantInvalid wants validation to fail.
func (f fixture) wantInvalid(changes Doc, phrase string) {
	f.t.Helper()
	_, err := f.Validate(f.Example.Type, f.configWith(changes))
	f.wantError(err, phrase)
}

func requestTo(method, pathEnd string) func(emulator.Request) bool {
	return func(r emulator.Request) bool { return r.Method == method && strings.HasSuffix(r.Path, pathEnd) }
}

// failNext strikes the next request of a method whose path ends in this way, or the next fault.Times of them.
func (f fixture) failNext(method, pathEnd string, fault emulator.Fault) {
	fault.Match, fault.Times = requestTo(method, pathEnd), cmp.Or(fault.Times, 1)
	f.Emulator.Inject(fault)
}

// objects returns the emulator's objects of a kind.
func (f fixture) objects(kind string) []emulator.Object {
	return slices.DeleteFunc(f.Emulator.Objects(), func(object emulator.Object) bool { return object.Kind != kind })
}

func (f fixture) only(kind string) emulator.Object {
	f.t.Helper()
	return Only(f.t, f.Emulator, kind)
}

// stored returns the emulator's object of a kind that has an ID in acme/web.
func (f fixture) stored(kind, id string) emulator.Object {
	f.t.Helper()
	object, found := f.Emulator.Object(kind, "acme", "web", id)
	require.True(f.t, found, "the emulator has no %s %q", kind, id)
	return object
}

// editStored sets the value at a dotted path of one of the emulator's objects, behind the state's back.
func (f fixture) editStored(object emulator.Object, path string, value any) {
	tree.Put(object.Data, path, value)
	f.Emulator.Put(object)
}

// wantStored wants the value at a dotted path of the object that stored returns.
func (f fixture) wantStored(kind, id, path string, want any) {
	f.t.Helper()
	assert.Equal(f.t, want, tree.At(f.stored(kind, id).Data, path), path)
}

// wantAllStored wants one text for each of the emulator's objects of a kind: its value at a dotted path, as fmt prints it.
// With no texts, it wants no such object.
func (f fixture) wantAllStored(kind, path string, want ...string) {
	f.t.Helper()
	var got []string
	for _, object := range f.objects(kind) {
		got = append(got, fmt.Sprint(tree.At(object.Data, path)))
	}
	assert.ElementsMatch(f.t, want, got, "%s of each %s", path, kind)
}
