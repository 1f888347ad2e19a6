package official

import (
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/zclconf/go-cty/cty"
)

// store writes the release's state into d. Attributes that the release lacks keep their value.
func store(d *schema.ResourceData, fields map[string]*schema.Schema, state cty.Value) error {
	if state.IsNull() {
		d.SetId("")
		return nil
	}
	values := cty.UnknownAsNull(state).AsValueMap()
	if id, ok := values["id"]; ok && !id.IsNull() {
		d.SetId(fmt.Sprint(plain(nil, id, nil)))
	}
	for name, field := range fields {
		value, theirs := values[name]
		current, set := d.GetOk(name)
		// Setting nil would turn a null into a zero.
		if !theirs || name == "id" || value.IsNull() && !set {
			continue
		}
		if err := d.Set(name, plain(field, value, current)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

// plain is v as ResourceData.Set takes it. field is nil for an element that is no block.
func plain(field *schema.Schema, v cty.Value, current any) any {
	switch ty := v.Type(); {
	case v.IsNull():
		return nil
	case ty == cty.String:
		return v.AsString()
	case ty == cty.Bool:
		return v.True()
	case ty == cty.Number:
		if whole, _ := v.AsBigFloat().Int64(); v.AsBigFloat().IsInt() {
			return int(whole)
		}
		fraction, _ := v.AsBigFloat().Float64()
		return fraction
	case ty.IsMapType():
		entries := map[string]any{}
		for key, entry := range v.AsValueMap() {
			entries[key] = plain(nil, entry, nil)
		}
		return entries
	case ty.IsObjectType():
		v = cty.ListVal([]cty.Value{v})
	}
	var block *schema.Resource
	var element *schema.Schema
	if field != nil {
		block, _ = field.Elem.(*schema.Resource)
		element, _ = field.Elem.(*schema.Schema)
	}
	list := make([]any, v.LengthInt())
	for i, item := range v.AsValueSlice() {
		if block != nil && item.Type().IsObjectType() && !item.IsNull() {
			list[i] = plainBlock(block.SchemaMap(), item, counterpart(current, i, item))
		} else {
			list[i] = plain(element, item, nil)
		}
	}
	return list
}

func plainBlock(fields map[string]*schema.Schema, object cty.Value, current map[string]any) map[string]any {
	out := map[string]any{}
	for name, field := range fields {
		if object.Type().HasAttribute(name) {
			out[name] = plain(field, object.GetAttr(name), current[name])
		} else {
			out[name] = current[name]
		}
	}
	return out
}

// counterpart finds, among the blocks that we hold, the release's i-th: by place in a list, by its strings in a set.
func counterpart(current any, i int, object cty.Value) map[string]any {
	blocks, _ := current.([]any)
	if set, ok := current.(*schema.Set); ok {
		blocks = set.List()
		i = slices.IndexFunc(blocks, func(block any) bool {
			held, _ := block.(map[string]any)
			for name, value := range object.AsValueMap() {
				if text, _ := held[name].(string); text != "" && text != plain(nil, value, nil) {
					return false
				}
			}
			return true
		})
	}
	if i < 0 || i >= len(blocks) {
		return nil
	}
	block, _ := blocks[i].(map[string]any)
	return block
}
