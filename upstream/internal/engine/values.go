package engine

import (
	"encoding/json"
	"slices"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Doc is a JSON object, or the attribute values of a resource or block. There, a block is a list of Docs,
// an unset attribute is absent, and scalars are string, bool, int or float64.
type Doc = tree.Doc

// unknown stands for a value that a preview does not have yet.
type unknown struct{}

// IsKnown reports whether a preview has a value, and each of its items.
func IsKnown(value any) bool {
	items, _ := value.([]any)
	return value != (unknown{}) && !slices.ContainsFunc(items, func(item any) bool { return !IsKnown(item) })
}

// FromCty turns a configuration, plan or state into plain values.
func FromCty(value cty.Value) any {
	switch kind := value.Type(); {
	case value.IsNull():
		return nil
	case !value.IsKnown():
		return unknown{}
	case kind == cty.String:
		return value.AsString()
	case kind == cty.Bool:
		return value.True()
	case kind == cty.Number:
		number := value.AsBigFloat()
		if whole, accuracy := number.Int64(); accuracy == 0 {
			return int(whole)
		}
		fraction, _ := number.Float64()
		return fraction
	case kind.IsObjectType() || kind.IsMapType():
		object := Doc{}
		for key, item := range value.AsValueMap() {
			if !item.IsNull() {
				object[key] = FromCty(item)
			}
		}
		return object
	default:
		list := []any{}
		for _, item := range value.AsValueSlice() {
			list = append(list, FromCty(item))
		}
		return list
	}
}

func valuesOf(value cty.Value) Doc {
	if values, ok := FromCty(value).(Doc); ok {
		return values
	}
	return Doc{}
}

// desired completes a configuration with defaults, and with the state's values of what the server fills in.
// The plan would not do: it turns unset into zero, and holds the old text where the new one means the same.
func (fields Fields) desired(config, state Doc) Doc {
	values := Doc{}
	for _, f := range fields.Attributes() {
		value := f.wanted(config)
		switch before := state[f.Name]; {
		case value == nil && f.Has(IsComputed|IsOutput) && (!tree.IsZero(before) || before == false):
			value = before
		case value != nil && f.Kind == KindBlock:
			value = f.desiredBlocks(value, tree.Objects(before, ""))
		}
		if value != nil {
			values[f.Name] = value
		}
	}
	return values
}

// wanted is what a configuration gives an attribute, or else its default. Terraform spells an absent block as no items.
func (f *Field) wanted(config Doc) any {
	if value := config[f.Name]; value != nil && (f.Kind != KindBlock || !tree.IsZero(value)) {
		return value
	}
	return f.Preset
}

func (f *Field) desiredBlocks(config any, state []Doc) any {
	items, isKnown := config.([]any)
	if !isKnown {
		return config
	}
	blocks, known := make([]any, len(items)), make([]Doc, len(items))
	for i, item := range items {
		known[i] = tree.Object(item)
	}
	for i, before := range f.paired(known, state) {
		if blocks[i] = items[i]; items[i] != (unknown{}) {
			blocks[i] = f.Children.desired(known[i], before)
		}
	}
	return blocks
}

// fingerprint identifies a block by the inputs that a reply repeats.
func (fields Fields) fingerprint(values Doc) string {
	kept := Doc{}
	for _, f := range fields.Active(values) {
		value := values[f.Name]
		if f.Has(IsComputed|IsOutput|IsUnreturned|IsMasked) || tree.IsZero(value) {
			continue
		}
		if items, isList := value.([]any); isList {
			keys := make([]string, len(items))
			for i, item := range items {
				keys[i] = f.itemKey(item)
			}
			if f.Collection == schema.TypeSet || f.Has(IsUnordered) {
				slices.Sort(keys)
			}
			if f.Has(IsSingle) && keys[0] == emptyFingerprint {
				continue
			}
			value = keys
		}
		kept[f.Name] = value
	}
	text, _ := json.Marshal(kept)
	return digest(text)
}

var emptyFingerprint = digest([]byte("{}"))

func (f *Field) itemKey(item any) string {
	if f.Kind == KindBlock {
		return f.Children.fingerprint(tree.Object(item))
	}
	if f.Has(holdsMaps) {
		text, _ := json.Marshal(item)
		return string(text)
	}
	return tree.Text(item, "")
}

// agree reports whether found, decoded from a reply, holds what was wanted.
func (fields Fields) agree(wanted, found Doc) bool {
	for _, f := range fields.Active(wanted) {
		want, got := wanted[f.Name], found[f.Name]
		likeUnset := tree.IsZero(got) || f.same != nil && f.same(tree.Text(got, ""), "")
		if f.Has(IsOutput|IsUnreturned) || tree.IsZero(want) && (f.Has(IsComputed) || likeUnset) {
			continue
		}
		if !f.agrees(want, got) {
			return false
		}
	}
	return true
}

func (f *Field) agrees(want, got any) bool {
	wantItems, isList := want.([]any)
	if !isList {
		wantText, _ := json.Marshal(want)
		gotText, _ := json.Marshal(got)
		return string(wantText) == string(gotText)
	}
	gotItems, _ := got.([]any)
	return len(wantItems) == len(gotItems) && !slices.ContainsFunc(wantItems, func(wantItem any) bool {
		return !slices.ContainsFunc(gotItems, func(gotItem any) bool {
			if f.Kind == KindBlock {
				return f.Children.agree(tree.Object(wantItem), tree.Object(gotItem))
			}
			return f.itemKey(wantItem) == f.itemKey(gotItem)
		})
	})
}

// secrets lists the texts held by secret attributes.
func (fields Fields) secrets(values Doc) []string {
	var found []string
	for _, f := range fields.Attributes() {
		if f.Has(IsSecret) {
			found = appendTexts(found, values[f.Name])
			continue
		}
		for _, block := range tree.Objects(values, f.Name) {
			found = append(found, f.Children.secrets(block)...)
		}
	}
	return found
}

func appendTexts(texts []string, value any) []string {
	switch value := value.(type) {
	case string:
		return append(texts, value)
	case []any:
		for _, item := range value {
			texts = appendTexts(texts, item)
		}
	case Doc:
		for _, item := range value {
			texts = appendTexts(texts, item)
		}
	}
	return texts
}
