package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// These modifiers keep a difference between the program and Harness out of the plan.

// KeptIfUnset is Computed for an input that the official schema has as merely optional, which its type in the SDKs shows.
func (f *Field) KeptIfUnset() *Field {
	return f.Computed().Tune(func(s *schema.Schema) { s.Computed = false }).Unchanged(func(path, after string, d *schema.ResourceData) bool {
		// In a set the path does not lead to the item, so the planned value must be a zero too.
		if after != "" && after != "0" && after != "false" {
			return false
		}
		given := f.ValueAt(d.GetRawConfig(), path)
		return tree.IsZero(given) && given != false
	})
}

// CreateOnly makes a change after the create no diff, for an input that Harness cannot change and that is not worth
// a replacement. Left unset, it takes the server's value.
func (f *Field) CreateOnly() *Field {
	if !f.Has(IsComputed) {
		f.KeptIfUnset()
	}
	return f.NeverDiffers()
}

// SetByHarness marks an output that the official schema has as an input. Setting it gets a warning with the reason.
func (f *Field) SetByHarness(why string) *Field {
	f.UnusedWhy = why
	return f.Computed().NeverDiffers()
}

// NeverDiffers makes no change of it a diff, once the resource exists.
func (f *Field) NeverDiffers() *Field {
	return f.Unchanged(func(string, string, *schema.ResourceData) bool { return true })
}

// Unchanged adds a reason why an existing resource shows no diff in it. The rule gets the plugin SDK's path, which has a
// step for each item, and the planned text there.
func (f *Field) Unchanged(rule func(path, after string, d *schema.ResourceData) bool) *Field {
	return f.Tune(func(s *schema.Schema) {
		earlier := s.DiffSuppressFunc
		s.DiffSuppressFunc = func(path, before, after string, d *schema.ResourceData) bool {
			return earlier != nil && earlier(path, before, after, d) || d.Id() != "" && rule(path, after, d)
		}
	})
}

// ValueAt returns the field's whole value in a configuration or state, given a path that Unchanged's rule got.
func (f *Field) ValueAt(values cty.Value, path string) any {
	value := FromCty(values)
	for step := range strings.SplitSeq(path, ".") {
		items, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(items) {
			value = items[i]
		} else if value = tree.At(value, step); step == f.Name {
			break
		}
	}
	return value
}

// inRemovedItem tells whether a path lies in an item that leaves its set. If the removal of one of its attributes were
// hidden, the plugin SDK would keep the item, with nothing else in it.
func inRemovedItem(path string, d *schema.ResourceData) bool {
	steps := strings.Split(path, ".")
	for i := 1; i < len(steps)-1; i++ {
		if set, isSet := d.Get(strings.Join(steps[:i], ".")).(*schema.Set); isSet {
			return !slices.ContainsFunc(set.List(), func(item any) bool { return strconv.Itoa(set.F(item)) == steps[i] })
		}
	}
	return false
}
