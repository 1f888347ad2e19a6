package lifecycle

import (
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var totals struct{ resources, variants, inputs, cases, missed atomic.Int64 }

func TestMain(m *testing.M) {
	log.SetOutput(io.Discard)
	debug.SetGCPercent(600) // the plugin SDK makes much garbage, and little of it lives
	code := m.Run()
	if totals.resources.Load() > 0 {
		fmt.Printf("lifecycle: %d resources in %d configurations; of %d inputs and %d union cases, %d are not covered\n",
			totals.resources.Load(), totals.variants.Load(), totals.inputs.Load(), totals.cases.Load(), totals.missed.Load())
	}
	if cells := matrixCells.Load(); cells > 0 {
		fmt.Printf("fault matrix: %d cells\n", cells)
	}
	os.Exit(code)
}

// eachResource runs a subtest, named without "harness_", for each registered resource.
func eachResource(t *testing.T, test func(t *testing.T, r *engine.Resource)) {
	for _, r := range upstream.Resources() {
		t.Run(strings.TrimPrefix(r.Name, "harness_"), func(t *testing.T) {
			t.Parallel()
			test(t, r)
		})
	}
}

func variantsOf(t *testing.T, r *engine.Resource) []Variant {
	s := NewStack(t, StoppedClock())
	s.Prepare(t, r.Name)
	if s.Example.Type != r.Name {
		t.Fatalf("the example's last resource is a %s", s.Example.Type)
	}
	return Variants(r, s.Example)
}

func TestLifecycle(t *testing.T) {
	eachResource(t, func(t *testing.T, r *engine.Resource) {
		variants := variantsOf(t, r)
		inputs, cases, missed := Coverage(r, variants)
		totals.resources.Add(1)
		totals.variants.Add(int64(len(variants)))
		totals.inputs.Add(int64(inputs))
		totals.cases.Add(int64(cases))
		totals.missed.Add(int64(len(missed)))
		if len(missed) > 0 {
			t.Errorf("no configuration covers %v", missed)
		}
		for _, variant := range variants {
			if !t.Run(variant.Name, func(t *testing.T) { live(t, r, variant, variants[1].Updated) }) {
				return
			}
		}
	})
}

type life struct {
	*testing.T
	*Stack
	resource *engine.Resource
	step     string
	config   Doc
}

func live(t *testing.T, r *engine.Resource, variant Variant, least Doc) {
	l := life{T: t, Stack: NewStack(t, StoppedClock()), resource: r}
	l.Prepare(t, r.Name)
	l.Expect(r.Name, variant.Config)

	state := l.converge("create", State{Type: r.Name}, variant.Config)
	l.importable(state)
	l.findable(state)
	if variant.Updated != nil {
		state = l.converge("update", state, variant.Updated)
		l.importable(state)
		state = l.drift(state, variant)
		plan, err := l.Plan(state, least)
		if replaces := plan.Replaces || err != nil && strings.Contains(err.Error(), "is not replaced"); !replaces && !Skips(r.Name, Clear) {
			state = l.converge("clear", state, least)
		}
	}
	l.destroy(state)
	if unknown := l.Emulator.UnknownRoutes(); len(unknown) > 0 {
		t.Errorf("the emulator has no route for %v", unknown)
	}
}

func (l *life) fail(format string, args ...any) {
	l.Helper()
	requests := l.Emulator.Requests()
	var recent strings.Builder
	for _, request := range requests[max(0, len(requests)-3):] {
		fmt.Fprintf(&recent, "\n  %s %s?%s %.600s -> %d", request.Method, request.Path, request.Query.Encode(), request.Body, request.Status)
	}
	l.Fatalf("%s: %s\nconfig: %.900s\nlast requests:%s", l.step, fmt.Sprintf(format, args...), fmt.Sprint(l.config), recent.String())
}

func (l *life) ok(err error) {
	l.Helper()
	if err != nil {
		l.fail("%v", err)
	}
}

func check[A, B, R any](l *life, operation func(A, B) (R, error)) func(A, B) R {
	return func(a A, b B) R {
		l.Helper()
		result, err := operation(a, b)
		l.ok(err)
		return result
	}
}

func (l *life) refresh(state State) State {
	l.Helper()
	state, err := l.Refresh(state)
	l.ok(err)
	return state
}

// converge applies a configuration, which must then show no change, before a refresh and after.
func (l *life) converge(step string, state State, config Doc) State {
	l.Helper()
	l.step, l.config = step, config
	warnings := check(l, l.Validate)(state.Type, config)
	if i := slices.IndexFunc(warnings, func(w string) bool { return strings.Contains(w, "chosen variant") }); i >= 0 {
		l.fail("%s", warnings[i])
	}
	id := state.ID()
	if state = check(l, l.Apply)(state, config); id != "" && state.ID() != id || !state.Exists() {
		l.fail("the ID went from %q to %q", id, state.ID())
	}
	if changes := check(l, l.Plan)(state, config).Changes; len(changes) > 0 {
		l.fail("a second plan shows %v", changes)
	}
	if state = l.refresh(state); !state.Exists() {
		l.fail("a refresh does not find it")
	}
	if changes := check(l, l.Plan)(state, config).Changes; len(changes) > 0 {
		l.fail("a plan after a refresh shows %v", changes)
	}
	return state
}

func (l *life) importable(state State) {
	r := l.resource
	if r.Import == "" {
		return
	}
	l.step = "import after " + l.step
	id, err := r.ImportID(emulator.AccountID, state.ID(), state.Values)
	l.ok(err)
	imported := check(l, l.Import)(r.Name, id)
	if imported.ID() != state.ID() {
		l.fail("importing %q gives the ID %q, not %q", id, imported.ID(), state.ID())
	}
	if slices.ContainsFunc(hints[r.Name].Aliases, func(path string) bool { return tree.At(l.config, path) != nil }) {
		encode := check(l, r.Encode)
		if changes := Differences(encode(emulator.AccountID, state.Values), encode(emulator.AccountID, imported.Values)); len(changes) > 0 {
			l.fail("it would send another document: %v", changes)
		}
		return
	}
	planned := check(l, l.Plan)(imported, l.config).Values
	planned["id"] = imported.ID()
	if changes := Differences(Returned(r, imported.Values), Returned(r, planned)); len(changes) > 0 {
		l.fail("a plan shows %v", changes)
	}
}

func (l *life) findable(state State) {
	r := l.resource
	if r.Lookup == nil || hints[r.Name].LookupLists {
		return
	}
	l.step = "lookup"
	inputs := LookupInputs(r, state.Values)
	l.sameAsState(check(l, l.Lookup)(r.Name, inputs), state)

	optional := func(name string) bool {
		return slices.ContainsFunc(r.LookupFields().Attributes(), func(f *engine.Field) bool {
			return f.Name == name && !f.Has(engine.IsRequired|engine.IsOutput)
		})
	}
	if (optional("identifier") || optional("id")) && optional("name") && !tree.IsZero(state.Values["name"]) && !Skips(r.Name, NameLookup) {
		l.step = "lookup by name"
		maps.DeleteFunc(inputs, func(name string, _ any) bool { return optional(name) && (name == "id" || name == "identifier") })
		inputs["name"] = state.Values["name"]
		l.sameAsState(check(l, l.Lookup)(r.Name, inputs), state)
	}
}

// sameAsState compares a lookup's result with the state, in the returned attributes that both have.
func (l *life) sameAsState(found Doc, state State) {
	r := l.resource
	inLookup, inResource := maps.Collect(r.LookupFields().Paths()), maps.Collect(r.Declared().Paths())
	unshared := func(path string, _ *engine.Field) bool {
		return inLookup[path] == nil || inResource[path] == nil || slices.Contains(hints[r.Name].LookupDiffers, path) ||
			inResource[path].Has(engine.IsUnreturned|engine.IsMasked) || inLookup[path].Has(engine.IsUnreturned|engine.IsMasked)
	}
	want := without(r.Declared(), state.Values, unshared)
	got := without(r.Declared(), without(r.LookupFields(), found, unshared), unshared)
	got["id"], got["timeouts"] = want["id"], want["timeouts"]
	if r.Import != "" {
		// An import, like a lookup, has only the server's spelling of texts that mean the same.
		id := check(l, func(account, id string) (string, error) { return r.ImportID(account, id, state.Values) })(emulator.AccountID, state.ID())
		if len(Differences(without(r.Declared(), check(l, l.Import)(r.Name, id).Values, unshared), got)) == 0 {
			return
		}
	}
	if changes := Differences(want, got); len(changes) > 0 {
		l.fail("state and lookup differ in %v", changes)
	}
}

// drift changes the object behind the state's back, by applying the first configuration from a copy of the state.
func (l *life) drift(state State, variant Variant) State {
	r := l.resource
	if Skips(r.Name, Drift) || len(Differences(Returned(r, variant.Config), Returned(r, variant.Updated))) == 0 {
		return state
	}
	l.step = "drift"
	check(l, l.Apply)(state, variant.Config)
	state = l.refresh(state)
	if len(check(l, l.Plan)(state, variant.Updated).Changes) == 0 {
		l.fail("a change made elsewhere does not show after a refresh")
	}
	return l.converge("mend drift", state, variant.Updated)
}

func (l *life) destroy(state State) {
	r := l.resource
	l.step = "delete"
	_, err := l.Delete(state)
	l.ok(err)
	if Skips(r.Name, Gone) {
		return
	}
	if l.refresh(state).Exists() {
		l.fail("a refresh still finds it")
	}
	l.step = "delete what is already gone"
	_, err = l.Delete(state)
	l.ok(err)
	if r.Lookup != nil && !hints[r.Name].LookupLists {
		if _, err := l.Lookup(r.Name, LookupInputs(r, state.Values)); err == nil {
			l.fail("a lookup still succeeds")
		}
	}
}

func TestStandaloneLookups(t *testing.T) {
	for _, name := range StandaloneLookups() {
		t.Run(strings.TrimPrefix(name, "harness_"), func(t *testing.T) {
			t.Parallel()
			s := NewStack(t, StoppedClock())
			found, err := s.Lookup(name, s.PrepareProbe(t, name))
			if err != nil {
				t.Fatal(err)
			}
			for path, want := range probes[name].Want {
				if got := tree.Text(found, path); got != want {
					t.Errorf("%s is %q, want %q, in %v", path, got, want, found)
				}
			}
		})
	}
}
