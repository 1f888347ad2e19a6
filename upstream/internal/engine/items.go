package engine

import (
	"encoding/json"
	"slices"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// IdentifiedBy names the attributes by which an item of a list of blocks stays the same item when others change.
// Without it, that is the first of usualKeys that the items have.
func (f *Field) IdentifiedBy(attributes ...string) *Field {
	f.itemKeys = attributes
	return f
}

var usualKeys = []string{"identifier", "identity", "name", "key", "id"}

func (f *Field) identifying() []string {
	if f.itemKeys != nil {
		return f.itemKeys
	}
	attributes := f.Children.Attributes()
	for _, name := range usualKeys {
		if key := attributes.named(name); key != nil && !key.Has(IsComputed|IsOutput) {
			return []string{name}
		}
	}
	return nil
}

// identityOf spells an item's values of the keys. It is "" for an item that has none of them.
func identityOf(item Doc, keys []string) string {
	if !anySet(keys, item) {
		return ""
	}
	texts := make([]string, len(keys))
	for i, key := range keys {
		if !tree.IsZero(item[key]) {
			texts[i] = tree.Text(item, key)
		}
	}
	identity, _ := json.Marshal(texts)
	return string(identity)
}

// counterparts gives, for each item, the index of the same item among others, or -1. Position counts for nothing.
func (f *Field) counterparts(items, others []Doc) []int {
	found := slices.Repeat([]int{-1}, len(items))
	if len(items) == 1 && len(others) == 1 && (f.Has(IsSingle) || f.MaxItems == 1) {
		return []int{0}
	}
	if len(others) == 0 {
		return found
	}
	keys, unpaired := f.identifying(), map[string][]int{}
	for i, other := range others {
		identity := identityOf(other, keys)
		unpaired[identity] = append(unpaired[identity], i)
	}
	// Where several items share an identity, or have none, their other values tell them apart.
	for _, same := range []func(identity string, item, other Doc) bool{
		func(_ string, item, other Doc) bool {
			return f.Children.holds(other, item) && f.Children.agree(item, other)
		},
		func(_ string, item, other Doc) bool { return len(item) > 0 && f.Children.holds(other, item) },
		func(identity string, _, _ Doc) bool { return identity != "" && len(unpaired[identity]) == 1 },
	} {
		for i, item := range items {
			if found[i] >= 0 {
				continue
			}
			identity := identityOf(item, keys)
			candidates := unpaired[identity]
			if at := slices.IndexFunc(candidates, func(j int) bool { return same(identity, item, others[j]) }); at >= 0 {
				found[i] = candidates[at]
				unpaired[identity] = slices.Delete(candidates, at, at+1)
			}
		}
	}
	return found
}

// paired returns the counterpart of each item among others, or nil.
func (f *Field) paired(items, others []Doc) []Doc {
	pairs := make([]Doc, len(items))
	for i, at := range f.counterparts(items, others) {
		if at >= 0 {
			pairs[i] = others[at]
		}
	}
	return pairs
}
