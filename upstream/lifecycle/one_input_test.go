package lifecycle

import (
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// maxDepthAlone leaves out the deep trees of Argo CD's objects, which are sent whole, and whose plans are slow.
const maxDepthAlone = 3

// TestEachInputAlone changes each input in turn, and removes each optional one in turn. An update that changes them all
// would hide one that is only sent beside another.
func TestEachInputAlone(t *testing.T) {
	var settled, resources atomic.Int64
	t.Cleanup(func() {
		if t.Logf("%d edits settled", settled.Load()); int(resources.Load()) == len(upstream.Resources()) {
			assert.Greater(t, int(settled.Load()), 3000, "too few edits were tried")
		}
	})
	eachResource(t, func(t *testing.T, r *engine.Resource) {
		resources.Add(1)
		tried := map[*engine.Field]bool{}
		for _, variant := range variantsOf(t, r) {
			if variant.Updated == nil || !strings.HasPrefix(variant.Name, "full") {
				continue
			}
			var f fixture
			var state State
			visit(r.Declared(), variant.Config, "", func(path string, field *engine.Field, _ Doc) {
				if tried[field] || field.Has(engine.IsReplace) || strings.Count(path, ".") >= maxDepthAlone {
					return
				}
				tried[field] = true
				edits := map[string]any{"removing": nil}
				if field.Kind != engine.KindBlock {
					edits["changing"] = tree.At(variant.Updated, path)
				}
				for _, edit := range sortedKeys(edits) {
					if !state.Exists() {
						f = fixture{Stack: NewStack(t, StoppedClock()), t: t, config: variant.Config}
						f.Prepare(t, r.Name)
						f.Expect(r.Name, variant.Config)
						state = f.apply(State{}, nil)
					}
					var didSettle bool
					if state, didSettle = f.tryEdit(state, edit+" `"+path+"`", withValue(r, variant.Config, path, edits[edit])); didSettle {
						settled.Add(1)
					}
				}
			})
		}
	})
}

func withValue(r *engine.Resource, config Doc, target string, value any) Doc {
	config = tree.Clone(config)
	visit(r.Declared(), config, "", func(path string, f *engine.Field, block Doc) {
		if path == target {
			if block[f.Name] = tree.Clone(value); value == nil {
				delete(block, f.Name)
			}
		}
	})
	return config
}

// tryEdit wants an edit to settle, unless the user is told that it cannot: by a warning, a replacement or a refusal.
// It then goes back to the fixture's configuration, and returns no state if Harness refuses that, as for a revoked token.
func (f fixture) tryEdit(state State, edit string, config Doc) (_ State, settled bool) {
	usual, _ := f.Validate(state.Type, f.config)
	warnings, err := f.Validate(state.Type, config)
	if err != nil || len(warnings) > len(usual) {
		return state, false
	}
	said := len(f.Messages())
	if plan, err := f.Plan(state, config); err != nil || plan.Replaces || len(plan.Changes) == 0 || len(f.Messages()) > said {
		return state, false
	}
	state, err = f.Apply(state, config)
	if state = f.refresh(state); err == nil && len(f.Messages()) == said {
		changes := f.plan(state, config).Changes
		if settled = len(changes) == 0; !settled {
			f.t.Errorf("%s does not settle: %v", edit, changes)
			return State{}, false
		}
	}
	if state, err = f.Apply(state, f.config); err != nil {
		return State{}, settled
	}
	return state, settled
}
