package engine

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// encoder turns attribute values into Harness's document.
type encoder struct{ account string }

func (e encoder) fields(fields Fields, values Doc, at cursor) error {
	for _, f := range fields {
		if err := e.field(f, values, at); err != nil {
			return err
		}
	}
	return nil
}

func (e encoder) field(f *Field, values Doc, at cursor) error {
	switch f.Kind {
	case KindConst:
		value := tree.Clone(f.Preset)
		if _, isAccount := value.(accountID); isAccount {
			value = e.account
		}
		at.to(f.wires[0]).put(value)
		return nil
	case KindGroup, KindWhen:
		if f.implied != nil {
			at.to(f.wires[0]).open()
		}
		return e.fields(f.activeChildren(values), values, at.to(f.wires[0]))
	case KindUnion:
		if chosen := f.Chosen(values); len(chosen) > 0 && chosen[0].Name != "" {
			at.to(f.wires[0]).put(chosen[0].Name)
		}
		return e.fields(f.activeChildren(values), values, at.to(f.wires[1]))
	}
	if f.Has(IsOutput | IsLocal) {
		return nil
	}
	value := values[f.Name]
	if value == nil || value == "" || f.Collection != 0 && tree.IsZero(value) {
		if value = f.unsetValue(); value == nil {
			return nil
		}
	}
	for _, wire := range at.wiresOf(f) {
		if err := e.attribute(f, value, at.to(wire), wire); err != nil {
			return err
		}
	}
	return nil
}

func (e encoder) attribute(f *Field, value any, at cursor, wire string) (err error) {
	if f.Has(IsSingle) && f.codec == nil {
		if wire != here {
			at.open()
		}
		return e.fields(f.Children, tree.Object(value), at)
	}
	if f.Kind == KindBlock {
		items := []any{}
		for _, block := range tree.Objects(value, "") {
			item := Doc{}
			if err := e.fields(f.Children, block, at.within(item)); err != nil {
				return err
			}
			items = append(items, item)
		}
		if value = items; f.Has(IsSingle) {
			value = tree.Object(items)
		}
	}
	if f.codec != nil {
		if value, err = f.codec.Encode(value); err != nil {
			return fmt.Errorf("`%s`: %w", f.Name, err)
		}
	}
	if value != nil {
		at.put(tree.Clone(value))
	}
	return nil
}

// unsetValue is what an unset attribute sends, if anything.
func (f *Field) unsetValue() any {
	if _, isZero := f.implied.(zeroOfType); !isZero {
		return f.implied
	}
	if f.Has(IsSingle) {
		return []any{f.Children.desired(nil, nil)}
	}
	return f.zero()
}

func (f *Field) zero() any {
	switch f.Collection {
	case schema.TypeMap:
		return Doc{}
	case schema.TypeList, schema.TypeSet:
		return []any{}
	}
	return [...]any{KindString: "", KindBool: false, KindInt: 0, KindFloat: 0.0}[f.Kind]
}
