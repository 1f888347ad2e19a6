package lifecycle

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

func TestProviderIsValid(t *testing.T) {
	if err := upstream.New(upstream.Host{}).InternalValidate(); err != nil {
		t.Fatal(err)
	}
}

func TestDeclarations(t *testing.T) {
	names := map[string]bool{}
	for _, r := range engine.Registered() {
		if names[r.Name] {
			t.Errorf("%s is registered twice", r.Name)
		}
		names[r.Name] = true
		if !strings.HasSuffix(r.Doc, ".") {
			t.Errorf("%s needs a description that ends with a full stop", r.Name)
		}
		declared := maps.Collect(r.Declared().Paths())
		for path, f := range declared {
			if !strings.HasSuffix(f.Doc, ".") {
				t.Errorf("%s: `%s` needs a description that ends with a full stop", r.Name, path)
			}
		}
		if r.API == nil {
			continue
		}
		for _, name := range append([]string{"org_id", "project_id"}, r.Identity()...) {
			if f := declared[name]; f != nil && r.Unique == nil && !r.Immutable && !f.Has(engine.IsReplace|engine.IsOutput) && f.UnusedWhy == "" {
				t.Errorf("%s: `%s` says which object is meant, so it must replace", r.Name, name)
			}
		}
		if l := r.Lookup; l != nil {
			for _, path := range slices.Concat(l.Required, l.Optional, l.Computed, l.Plural, l.Omit) {
				if declared[path] == nil {
					t.Errorf("%s: its lookup names `%s`, which it does not have", r.Name, path)
				}
			}
		}
	}
	for _, name := range slices.Concat(sortedKeys(hints), sortedKeys(probes)) {
		if !names[name] {
			t.Errorf("there are hints for %s, which is not registered", name)
		}
	}
}
