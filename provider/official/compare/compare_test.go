package compare

import (
	"cmp"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/provider/official"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// observations maps a configuration and step to the leaves seen after it.
type observations map[string]leaves

// leaves maps a dotted path to its values. Zero values are left out, and the order of lists is ignored.
type leaves map[string][]string

func (l leaves) add(path string, value any) leaves {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			l.add(path+"."+key, item)
		}
	case []any:
		for _, item := range value {
			l.add(path, item)
		}
	default:
		if text := fmt.Sprint(value); !slices.Contains([]string{"<nil>", "", "false", "0"}, text) {
			l[path] = append(l[path], text)
			slices.Sort(l[path])
		}
	}
	return l
}

func (l leaves) addServer(server *emulator.Server) leaves {
	for _, object := range server.Objects() {
		l.add("server."+object.Kind, object.Data)
		l.add("server."+object.Kind+".@", strings.Join([]string{object.Org, object.Project, object.Parent, object.ID}, "/"))
	}
	return l
}

// connect returns a stack, and a driver of the official release, or of upstream/ if binary is empty.
func connect(t *testing.T, binary string) (*lifecycle.Stack, *lifecycle.Driver) {
	s := lifecycle.NewStack(t, lifecycle.StoppedClock())
	if binary == "" {
		return s, s.Driver
	}
	provider := upstream.New(upstream.Host{})
	t.Cleanup(official.Wrap(provider, func(meta any) official.Settings {
		own := upstream.SettingsOf(meta)
		return official.Settings{
			Endpoint: own.Endpoint, AccountID: own.AccountID, PlatformAPIKey: own.PlatformAPIKey, APIKey: own.APIKey, FMEEndpoint: own.FMEEndpoint,
		}
	}).Close)
	return s, s.Connect(t, provider, lifecycle.Doc{official.Setting: binary})
}

// observe takes each variant through create, import, lookup, update and delete. It stops at an error.
// Inputs that only upstream/ has are left out.
func observe(t *testing.T, r *upstream.Resource, binary string) observations {
	s, driver := connect(t, binary)
	s.Prepare(t, r.Name)
	seen := observations{}
	variants := lifecycle.Variants(r, s.Example)
	// Where no input can change in place, the driver would force an update that no engine makes.
	canChange := slices.ContainsFunc(variants, func(v lifecycle.Variant) bool {
		return v.Updated != nil && !reflect.DeepEqual(v.Config, v.Updated)
	})
	for _, variant := range variants {
		s.Expect(r.Name, variant.Config)
		record := func(step, side string, values lifecycle.Doc, err error) bool {
			found := leaves{}.add(side, values)
			if err != nil {
				found = leaves{"error." + step: {err.Error()}}
			} else if side == "state" {
				found.addServer(s.Emulator)
			}
			for _, texts := range found {
				for i, text := range texts {
					texts[i] = lifecycle.Steady(r.Name, text)
				}
			}
			seen[variant.Name+" "+step] = found
			return err == nil
		}
		state, err := driver.Create(r.Name, lifecycle.WithoutAdded(r, variant.Config))
		created := record("create", "state", state.Values, err)
		if id, err := r.ImportID(emulator.AccountID, state.ID(), state.Values); created && r.Import != "" && err == nil {
			imported, err := driver.Import(r.Name, id)
			record("import", "import", imported.Values, err)
		}
		if created && r.Lookup != nil {
			found, err := driver.Lookup(r.Name, lifecycle.LookupInputs(r, state.Values))
			record("lookup", "lookup", found, err)
		}
		if created && variant.Updated != nil && canChange {
			state, err = driver.Apply(state, lifecycle.WithoutAdded(r, variant.Updated))
			record("update", "state", state.Values, err)
		}
		if state.Exists() {
			_, err = driver.Delete(state)
			if !record("delete", "state", nil, err) {
				_, _ = s.Delete(state)
			}
		}
	}
	return seen
}

func observeLookup(t *testing.T, name, binary string) observations {
	s, driver := connect(t, binary)
	found, err := driver.Lookup(name, s.PrepareProbe(t, name))
	if err != nil {
		return observations{"lookup": {"error.lookup": {err.Error()}}}
	}
	return observations{"lookup": leaves{}.add("lookup", found)}
}

// disagreements maps each leaf in which the two differ to one instance of it.
func disagreements(ours, theirs observations) map[string]string {
	found := map[string]string{}
	for _, step := range slices.Sorted(maps.Keys(ours)) {
		both := maps.Clone(ours[step])
		maps.Copy(both, theirs[step])
		failed := slices.ContainsFunc(slices.Collect(maps.Keys(both)), isError)
		for leaf := range both {
			if theirs[step] != nil && isError(leaf) == failed && (failed || !slices.Equal(ours[step][leaf], theirs[step][leaf])) {
				found[leaf] = cmp.Or(found[leaf], fmt.Sprintf("%s: ours %.400q, official %.400q", step, ours[step][leaf], theirs[step][leaf]))
			}
		}
	}
	return found
}

func isError(leaf string) bool { return strings.HasPrefix(leaf, "error.") }

func TestAgainstOfficial(t *testing.T) {
	binary := os.Getenv("OFFICIAL")
	if binary == "" {
		t.Skip("set OFFICIAL to the path of an official terraform-provider-harness")
	}
	log.SetOutput(io.Discard)
	listed := readListed(t)
	var tally tally
	t.Cleanup(func() { fmt.Print(tally.String()) })
	compare := func(name string, isResource, hasLookup bool, observe func(t *testing.T, binary string) observations) {
		name = strings.TrimPrefix(name, "harness_")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ofResource, ofLookup := unlisted, unlisted
			defer func() {
				if isResource {
					tally.count(&tally.resources, name, ofResource)
				}
				if hasLookup {
					tally.count(&tally.lookups, name, ofLookup)
				}
			}()
			theirs := observe(t, binary)
			ofResource, ofLookup = listed.judge(t, name, disagreements(observe(t, ""), theirs))
			if !slices.ContainsFunc(slices.Collect(maps.Keys(theirs)), func(step string) bool { return strings.HasSuffix(step, "lookup") }) {
				ofLookup = max(ofLookup, differs) // no create succeeded, so it was never compared
			}
		})
	}
	for _, r := range upstream.Resources() {
		compare(r.Name, true, r.Lookup != nil, func(t *testing.T, binary string) observations { return observe(t, r, binary) })
	}
	for _, name := range lifecycle.StandaloneLookups() {
		compare(name, false, true, func(t *testing.T, binary string) observations { return observeLookup(t, name, binary) })
	}
}

func TestDisagreementsAreFound(t *testing.T) {
	ours := observations{"create": leaves{}.add("state", map[string]any{"a": []any{"x", "y"}, "b": "1", "c": ""}), "update": {"state.a": {"x"}}}
	theirs := observations{"create": leaves{}.add("state", map[string]any{"a": []any{"y", "x"}, "b": "2"}), "update": {"error.update": {"no"}}}
	if got := slices.Sorted(maps.Keys(disagreements(ours, theirs))); !slices.Equal(got, []string{"error.update", "state.b"}) {
		t.Errorf("got %v", got)
	}
	readListed(t)
}
