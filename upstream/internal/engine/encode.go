package engine

import (
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// encoder turns attribute values into Harness's document.
type encoder struct {
	write       Operation
	account     string
	snakeCase   bool
	notSentBack []string
}

// object encodes a document, or an item in one. In an update, held is what Harness has there, and present its values.
func (e encoder) object(fields Fields, values, held, present Doc, depth depth) (Doc, error) {
	at := place{reply: cursor{root: held, snakeCase: e.snakeCase}, request: cursor{root: Doc{}, snakeCase: e.snakeCase}}
	if err := e.fields(fields, values, at); err != nil {
		return nil, err
	}
	if held != nil {
		e.carryUnmodelled(fields, values, present, at, depth)
	}
	return at.request.root, nil
}

func (e encoder) fields(fields Fields, values Doc, at place) error {
	for _, f := range fields {
		if err := e.field(f, values, at); err != nil {
			return err
		}
	}
	return nil
}

// omits reports whether the write leaves a field out.
func (e encoder) omits(f *Field) bool {
	return f.Has(IsOutput|IsLocal|isUnsent) || f.Has(isNotInUpdate) && e.write == Updating
}

func (e encoder) field(f *Field, values Doc, at place) error {
	if e.omits(f) {
		return nil
	}
	switch f.Kind {
	case KindConst:
		value := tree.Clone(f.Preset)
		if _, isAccount := value.(accountID); isAccount {
			value = e.account
		} else if held := at.reply.source(f).get(); held != nil && f.Has(isInitial) {
			value = tree.Clone(held)
		}
		at.request.to(f.wires[0]).put(value)
		return nil
	case KindGroup, KindWhen:
		if f.implied != nil {
			at.request.to(f.wires[0]).open()
		}
		return e.fields(f.activeChildren(values), values, at.of(f))
	case KindUnion:
		if chosen := f.Chosen(values); len(chosen) > 0 && chosen[0].Name != "" {
			at.request.to(f.wires[0]).put(chosen[0].Name)
		}
		return e.fields(f.activeChildren(values), values, at.to(f.wires[1]))
	}
	value := values[f.Name]
	if value == nil || value == "" || f.Collection != 0 && tree.IsZero(value) {
		if value = f.unsetValue(); value == nil {
			return nil
		}
	}
	for _, wire := range at.request.wiresOf(f) {
		if err := e.attribute(f, value, place{at.reply.source(f), at.request.to(wire)}, wire); err != nil {
			return err
		}
	}
	if f.codec != nil && f.Kind != KindBlock {
		keepSpelling(f, value, at)
	}
	return nil
}

func (e encoder) attribute(f *Field, value any, at place, wire string) (err error) {
	if f.isNestedInPlace() {
		if wire != here {
			at.request.open()
		}
		return e.fields(f.Children, tree.Object(value), at)
	}
	if f.Kind == KindBlock {
		items, err := e.items(f, tree.Objects(value, ""), at.reply)
		if err != nil {
			return err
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
		at.request.put(tree.Clone(value))
	}
	return nil
}

// items encodes each block over the one in the reply that has its identity.
func (e encoder) items(f *Field, blocks []Doc, reply cursor) (_ []any, err error) {
	raw := tree.Clone(reply.get())
	if raw != nil && f.codec != nil {
		raw, _ = f.codec.Decode(raw) // the read has already reported a fault in it
	}
	if object, isOne := raw.(Doc); isOne {
		raw = []any{object}
	}
	held := tree.Objects(raw, "")
	present := make([]Doc, len(held))
	for i, item := range held {
		present[i] = new(decoder).object(f.Children, reply.within(item), nil)
	}
	items := make([]any, len(blocks))
	for i, at := range f.counterparts(blocks, present) {
		var heldItem, presentItem Doc
		if at >= 0 {
			heldItem, presentItem = held[at], present[at]
		}
		if items[i], err = e.object(f.Children, blocks[i], heldItem, presentItem, listItem); err != nil {
			return nil, err
		}
	}
	return items, nil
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
