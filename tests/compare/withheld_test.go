package compare

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// observer runs one of the two providers on a new emulator.
type observer func(picker) observations

// observeBoth returns what is to be compared. Where the official provider fails on a configuration that has listed
// inputs, both go through it again without them. That adds to what they did with them, and excuses only the steps that then pass.
func (c *comparison) observeBoth(observeOurs, observeTheirs observer) (ours, theirs observations) {
	if !c.isResource || len(c.ofKind(withheld))+len(c.ofKind(keyless)) == 0 {
		return observeOurs(all), observeTheirs(all)
	}
	var variants []lifecycle.Variant
	observeOurs(func(every []lifecycle.Variant) []lifecycle.Variant {
		variants = every
		return nil
	})
	ours, theirs = observations{}, observations{}
	for i, variant := range variants {
		// Each gets a new emulator, because the official provider may leave an object behind.
		without := func(inputs list) picker {
			return func(every []lifecycle.Variant) []lifecycle.Variant {
				return []lifecycle.Variant{inputs.withholdFrom(every[i], every[0])}
			}
		}
		whole := observeTheirs(without(nil))
		maps.Copy(ours, observeOurs(without(nil)))
		maps.Copy(theirs, whole)
		inputs := slices.DeleteFunc(c.ofKind(withheld), func(e entry) bool {
			return reflect.DeepEqual(list{e}.withholdFrom(variant, variants[0]), variant)
		})
		if len(inputs) == 0 || !slices.ContainsFunc(slices.Collect(maps.Values(whole)), leaves.failed) {
			continue
		}
		rest := observeTheirs(without(inputs))
		for at, e := range inputs {
			withItAlone := whole
			if len(inputs) > 1 && !c.hasUsed(e) {
				withItAlone = observeTheirs(without(slices.Delete(slices.Clone(inputs), at, at+1)))
			}
			if len(curedSteps(withItAlone, rest)) > 0 {
				c.use(e)
			}
		}
		for _, step := range curedSteps(whole, rest) {
			if ours[step].passed() {
				delete(theirs, step)
			}
			c.lower(isLookup(step), helped)
		}
		for step, seen := range observeOurs(without(inputs)) {
			again := "(inputs withheld) " + step
			if ours[again] = seen; rest[step] != nil {
				theirs[again] = rest[step]
			}
		}
	}
	return ours, theirs
}

// curedSteps lists the steps that failed before and pass after.
func curedSteps(before, after observations) []string {
	steps := slices.Collect(maps.Keys(before))
	return slices.DeleteFunc(steps, func(step string) bool { return !before[step].failed() || !after[step].passed() })
}

// withholdFrom takes the resource's example as the source of the blocks that cannot simply be left out.
func (l list) withholdFrom(v, example lifecycle.Variant) lifecycle.Variant {
	v.Config = l.withhold(v.Config, example.Config, "")
	if v.Updated != nil {
		v.Updated = l.withhold(v.Updated, example.Config, "")
	}
	return v
}

func (l list) has(leaf string) bool {
	return slices.ContainsFunc(l, func(e entry) bool { return matches(e.leaf, leaf) })
}

func (l list) withhold(config, example lifecycle.Doc, prefix string) lifecycle.Doc {
	kept := maps.Clone(config)
	for name, value := range config {
		path := prefix + "." + name
		if items, isList := value.([]any); isList {
			var inExample lifecycle.Doc
			if shown, _ := example[name].([]any); len(shown) > 0 {
				inExample, _ = shown[0].(lifecycle.Doc)
			}
			items = slices.Clone(items)
			for i, item := range items {
				if block, isBlock := item.(lifecycle.Doc); isBlock {
					items[i] = l.withhold(block, inExample, path)
				}
			}
			kept[name] = items
		}
		switch isEmpty := l.has("empty"+path) && reflect.DeepEqual(kept[name], []any{lifecycle.Doc{}}); {
		case isEmpty && example[name] != nil:
			kept[name] = example[name]
		case isEmpty || l.has("input"+path):
			delete(kept, name)
		}
	}
	for name, shown := range example {
		if config[name] == nil && l.has("missing"+prefix+"."+name) {
			kept[name] = shown
		}
	}
	return kept
}

func TestEmptyAndMissingBlocksGiveWayToTheExample(t *testing.T) {
	empty, shown := []any{lifecycle.Doc{}}, []any{lifecycle.Doc{"x": "1"}}
	got := listOf(t, "r withheld empty.a", "r withheld empty.b", "r withheld missing.c").
		withhold(lifecycle.Doc{"a": empty, "b": empty, "d": empty}, lifecycle.Doc{"a": shown, "c": shown, "d": shown, "e": shown}, "")
	if !reflect.DeepEqual(got, lifecycle.Doc{"a": shown, "c": shown, "d": empty}) {
		t.Errorf("got %v", got)
	}
}

func TestInputsAreWithheldOnlyWhereTheyFail(t *testing.T) {
	// provider stores its inputs, but for the one that it loses, and fails on another.
	provider := func(failsOn, loses string) observer {
		return func(pick picker) observations {
			seen := observations{}
			for _, v := range pick([]lifecycle.Variant{{Config: lifecycle.Doc{"a": "1", "b": []any{lifecycle.Doc{"c": "2", "d": "3"}}}}}) {
				state := leaves{}.add("state", v.Config)
				if delete(state, "state."+loses); state["state."+failsOn] != nil {
					state = leaves{"error.create": {"no"}}
				}
				seen["create"] = state
			}
			return seen
		}
	}
	for _, want := range []struct {
		inputs, failsOn, loses string
		verdict                verdict
		stale                  int
	}{
		{"input.b.c", "b.c", "", helped, 0},
		{"input.b.c", "b.c", "b.d", unlisted, 0}, // the rest is compared
		{"input.b.c", "", "", identical, 1},
		{"input.b.c", "", "b.c", unlisted, 1}, // a wrong value is no failure
		{"input.b.c", "a", "", unlisted, 1},
		{"input.b.c input.a", "b.c", "", helped, 1},
		{"empty.b", "b.c", "", unlisted, 1},
	} {
		var listed list
		for input := range strings.FieldsSeq(want.inputs) {
			listed = append(listed, listOf(t, "r withheld "+input)...)
		}
		c := listed.comparisonOf("r")
		c.isResource = true
		c.judge(c.observeBoth(provider("", ""), provider(want.failsOn, want.loses)))
		if unused := stale(listed, []*comparison{c}); c.ofResource != want.verdict || len(unused) != want.stale {
			t.Errorf("got the verdict %d and the stale entries %v, want %+v", c.ofResource, unused, want)
		}
	}
}
