package official

import (
	"fmt"
	"slices"
	"strings"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/vendored/opentofu/configs/configschema"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// The plugin SDK and OpenTofu use two forks of cty. Here hcty values are ours and cty values are the release's.

var absent = hcty.NullVal(hcty.DynamicPseudoType)

func present(v hcty.Value) bool { return v.IsKnown() && !v.IsNull() }

func attribute(object hcty.Value, name string) hcty.Value {
	if !present(object) || !object.Type().IsObjectType() || !object.Type().HasAttribute(name) {
		return absent
	}
	return object.GetAttr(name)
}

func items(v hcty.Value) []hcty.Value {
	if !present(v) || !v.CanIterateElements() {
		return nil
	}
	return v.AsValueSlice()
}

// toRelease gives v the release's type: what the release lacks is left out, and what we lack is null.
// block, which may be nil, describes the objects in want.
func toRelease(v hcty.Value, want cty.Type, block *configschema.Block) (cty.Value, error) {
	switch {
	case !v.IsKnown():
		return cty.UnknownVal(want), nil
	case v.IsNull():
		return cty.NullVal(want), nil
	case v.Type() == hcty.String:
		return convert.Convert(cty.StringVal(v.AsString()), want)
	case v.Type() == hcty.Number:
		return convert.Convert(cty.NumberVal(v.AsBigFloat()), want)
	case v.Type() == hcty.Bool:
		return convert.Convert(cty.BoolVal(v.True()), want)
	}
	keyed := v.Type().IsObjectType() || v.Type().IsMapType()
	switch {
	case want.IsObjectType() && keyed:
		return objectToRelease(v, want, block)
	case want.IsObjectType() && v.LengthInt() <= 1:
		// Our schemas hold a single object as a list of one.
		return toRelease(append(items(v), absent)[0], want, block)
	case want.IsMapType() && keyed:
		entries := map[string]cty.Value{}
		for key, entry := range v.AsValueMap() {
			var err error
			if entries[key], err = toRelease(entry, want.ElementType(), block); err != nil {
				return cty.NilVal, err
			}
		}
		return convert.Convert(cty.ObjectVal(entries), want)
	case (want.IsListType() || want.IsSetType()) && !keyed:
		elements := make([]cty.Value, v.LengthInt())
		for i, item := range items(v) {
			var err error
			if elements[i], err = toRelease(item, want.ElementType(), block); err != nil {
				return cty.NilVal, err
			}
		}
		return convert.Convert(cty.TupleVal(elements), want)
	}
	return cty.NilVal, fmt.Errorf("%s required", want.FriendlyName())
}

func objectToRelease(v hcty.Value, want cty.Type, block *configschema.Block) (cty.Value, error) {
	object := map[string]cty.Value{}
	for name, ty := range want.AttributeTypes() {
		value := attribute(v, name)
		var inner *configschema.Block
		if block != nil && block.BlockTypes[name] != nil {
			nested := block.BlockTypes[name]
			// Terraform writes an absent block as an empty collection. Time limits travel apart from the values.
			if value.IsNull() || isTimeouts(name, nested) {
				object[name] = nested.EmptyValue()
				continue
			}
			inner = &nested.Block
		}
		var err error
		if object[name], err = toRelease(value, ty, inner); err != nil {
			return cty.NilVal, fmt.Errorf("%s: %w", name, err)
		}
	}
	return cty.ObjectVal(object), nil
}

func isTimeouts(name string, block *configschema.NestedBlock) bool {
	return name == schema.TimeoutsConfigKey && block.Nesting == configschema.NestingSingle
}

// lacking lists the inputs that config sets and the release's type has no place for.
func lacking(fields map[string]*schema.Schema, config hcty.Value, theirs cty.Type) []string {
	var paths []string
	for name, field := range fields {
		value := attribute(config, name)
		if !isSet(field, value) {
			continue
		}
		if !theirs.HasAttribute(name) {
			paths = append(paths, name)
			continue
		}
		inner := theirs.AttributeType(name)
		if inner.IsCollectionType() {
			inner = inner.ElementType()
		}
		if block, ok := field.Elem.(*schema.Resource); ok && inner.IsObjectType() {
			for _, item := range items(value) {
				for _, path := range lacking(block.SchemaMap(), item, inner) {
					paths = append(paths, name+"."+path)
				}
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// isSet tells a program's own value from no value, and from the default, which the bridge writes into the inputs.
func isSet(field *schema.Schema, value hcty.Value) bool {
	switch {
	case !present(value):
		return !value.IsKnown()
	case value.CanIterateElements():
		return value.LengthInt() > 0
	}
	return field.Default == nil || !value.RawEquals(schema.HCL2ValueFromConfigValue(field.Default))
}

// flatKey writes a path as the plugin SDK does, up to the first set.
func flatKey(path cty.Path) string {
	var parts []string
	for _, step := range path {
		switch step := step.(type) {
		case cty.GetAttrStep:
			parts = append(parts, step.Name)
		case cty.IndexStep:
			if step.Key.Type() != cty.Number {
				return strings.Join(parts, ".")
			}
			parts = append(parts, step.Key.AsBigFloat().String())
		}
	}
	return strings.Join(parts, ".")
}
