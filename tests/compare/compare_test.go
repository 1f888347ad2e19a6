package compare

import (
	"fmt"
	"io"
	"log"
	"net/http/httptest"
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

// picker chooses among a resource's variants, and may change them.
type picker func([]lifecycle.Variant) []lifecycle.Variant

func all(variants []lifecycle.Variant) []lifecycle.Variant { return variants }

// connect returns a stack, and a driver of the official release, or of upstream/ if binary is empty.
func (c *comparison) connect(t *testing.T, binary string) (*lifecycle.Stack, *lifecycle.Driver) {
	s := lifecycle.NewStack(t, lifecycle.StoppedClock())
	if binary == "" {
		return s, s.Driver
	}
	s.AllowUnknownFields = true
	settings := lifecycle.Doc{official.Setting: binary}
	if len(c.ofKind(keyless)) > 0 {
		front := httptest.NewServer(c.supplyingKey(s.Emulator))
		t.Cleanup(front.Close)
		settings["endpoint"] = front.URL + "/gateway"
	}
	provider := upstream.New(upstream.Host{})
	t.Cleanup(official.Wrap(provider, func(meta any) official.Settings {
		own := upstream.SettingsOf(meta)
		return official.Settings{
			Endpoint: own.Endpoint, AccountID: own.AccountID, PlatformAPIKey: own.PlatformAPIKey, APIKey: own.APIKey, FMEEndpoint: own.FMEEndpoint,
		}
	}).Close)
	return s, s.Connect(t, provider, settings)
}

// observe takes each variant that pick returns through create, import, lookup, update and delete. It stops at an error.
// Inputs that only upstream/ has are left out, and so is an import that only upstream/ has.
func (c *comparison) observe(t *testing.T, r *upstream.Resource, binary string, pick picker) observations {
	s, driver := c.connect(t, binary)
	s.Prepare(t, r.Name)
	seen := observations{}
	variants := lifecycle.Variants(r, s.Example)
	// Where no input can change in place, the driver would force an update that no engine makes.
	canChange := slices.ContainsFunc(variants, func(v lifecycle.Variant) bool {
		return v.Updated != nil && !reflect.DeepEqual(v.Config, v.Updated)
	})
	for _, variant := range pick(variants) {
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
			if err == nil || !strings.Contains(err.Error(), "resource "+r.Name+" doesn't support import") {
				record("import", "import", imported.Values, err)
			}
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

func (c *comparison) observeLookup(t *testing.T, name, binary string) observations {
	s, driver := c.connect(t, binary)
	found, err := driver.Lookup(name, s.PrepareProbe(t, name))
	if err != nil {
		return observations{"lookup": {"error.lookup": {err.Error()}}}
	}
	return observations{"lookup": leaves{}.add("lookup", found)}
}

func TestAgainstOfficial(t *testing.T) {
	binary := os.Getenv("OFFICIAL")
	if binary == "" {
		t.Skip("set OFFICIAL to the path of an official terraform-provider-harness")
	}
	log.SetOutput(io.Discard)
	listed := readListed(t)
	var comparisons []*comparison
	t.Cleanup(func() {
		for _, e := range stale(listed, comparisons) {
			t.Errorf("%s: remove or correct this entry: %s", e.place, e.whyStale())
		}
		fmt.Print(summary(comparisons))
	})
	for _, name := range names() {
		c, r := listed.comparisonOf(name), upstream.Find("harness_"+name)
		c.isResource, c.hasLookup = r != nil, r == nil || r.Lookup != nil
		comparisons = append(comparisons, c)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c.started = true
			// Each observation is a test of its own, so that its emulator and its process end with it.
			observer := func(side, binary string) observer {
				return func(pick picker) (seen observations) {
					if !t.Run(side, func(t *testing.T) {
						if r == nil {
							seen = c.observeLookup(t, "harness_"+name, binary)
						} else {
							seen = c.observe(t, r, binary, pick)
						}
					}) {
						t.FailNow()
					}
					return seen
				}
			}
			for _, complaint := range c.judge(c.observeBoth(observer("ours", ""), observer("official", binary))) {
				t.Error(complaint)
			}
		})
	}
}

// names lists the resources, and the lookups that have none, without "harness_".
func names() []string {
	found := lifecycle.StandaloneLookups()
	for _, r := range upstream.Resources() {
		found = append(found, r.Name)
	}
	for i, name := range found {
		found[i] = strings.TrimPrefix(name, "harness_")
	}
	return found
}
