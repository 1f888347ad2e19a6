package engine

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var errOtherType = errors.New("it is of another type")

// decoder turns Harness's document into attribute values. What a reply lacks is unset, so that drift shows;
// prior values supply only what a reply cannot.
type decoder struct {
	found int // how many values that are not zero the document has given so far
	err   error
	// showsDefaults gives a ServerDefault as it is, where state would have it unset.
	showsDefaults bool
}

func (d *decoder) fail(f *Field, err error) {
	if err != nil && d.err == nil {
		d.err = fmt.Errorf("`%s` in the reply: %w", f.Name, err)
	}
}

func (d *decoder) object(fields Fields, at cursor, prior Doc) Doc {
	values := Doc{}
	d.fields(fields, at, prior, values)
	// An input that the chosen variant does not use was not sent, so its absence is no drift.
	active := fields.Active(prior)
	for _, f := range fields.Attributes() {
		if tree.IsZero(values[f.Name]) && active.named(f.Name) == nil && fields.Active(values).named(f.Name) == nil {
			if values[f.Name] = prior[f.Name]; prior[f.Name] == nil {
				values[f.Name] = f.Preset
			}
		}
	}
	return values
}

func (d *decoder) fields(fields Fields, at cursor, prior, values Doc) {
	for _, f := range fields {
		switch f.Kind {
		case KindConst:
			if actual := tree.Text(at.source(f).get(), ""); f.Has(isChecked) && actual != "" && actual != f.Preset {
				d.err = fmt.Errorf("%w: %s, not %s", errOtherType, actual, f.Preset)
			}
		case KindGroup, KindWhen:
			d.fields(f.activeChildren(values), at.source(f), prior, values)
		case KindUnion:
			d.union(f, at, prior, values)
		default:
			values[f.Name] = d.attribute(f, at, prior[f.Name])
		}
	}
}

// union decodes the case that the document's tag names. Among cases that it cannot tell apart,
// it takes the first that has values, beginning with the one that the user chose.
func (d *decoder) union(f *Field, at cursor, prior, values Doc) {
	var tag string
	if f.wires[0] != "" {
		tag = tree.Text(at.to(f.wires[0]).get(), "")
	}
	var candidates Fields
	for _, c := range slices.Concat(f.Chosen(prior), f.Children) {
		if c.Name == tag && !slices.Contains(candidates, c) {
			candidates = append(candidates, c)
		}
	}
	if len(candidates) == 0 {
		return
	}
	body, foundBefore := at.to(f.wires[1]), d.found
	chosen := candidates[max(0, slices.IndexFunc(candidates, func(c *Field) bool {
		if len(candidates) == 1 {
			return true
		}
		trial := Doc{}
		d.fields(c.Children, body, prior, trial)
		return anySet(c.selectors(), trial)
	}))]
	d.found = foundBefore
	d.fields(chosen.Children, body, prior, values)
	if tag == "" || len(chosen.selectors()) == 0 {
		return
	}
	d.found++
	if first := chosen.Children[0]; first.Kind == KindBool && first.Has(IsLocal) {
		values[first.Name] = true
	} else if first.Has(IsSingle) && tree.IsZero(values[first.Name]) {
		values[first.Name] = []any{d.object(first.Children, body.source(first), tree.Object(prior[first.Name]))}
	}
}

func (d *decoder) attribute(f *Field, at cursor, prior any) any {
	if f.Has(IsUnreturned) {
		if prior == nil {
			return f.Preset
		}
		return prior
	}
	at = at.source(f)
	if f.Has(IsSingle) && f.codec == nil {
		return d.block(f, at, prior)
	}
	raw := at.get()
	if f.Has(IsMasked) && isHidden(raw) && prior != nil {
		return prior
	}
	if raw != nil && f.codec != nil {
		var err error
		raw, err = f.codec.Decode(raw)
		d.fail(f, err)
	}
	if f.Has(IsSingle) {
		return d.block(f, at.within(tree.Object(raw)), prior)
	}
	if raw == nil {
		return nil
	}
	value := d.collection(f, raw, at, prior)
	text, _ := value.(string)
	priorText, _ := prior.(string)
	switch {
	case f.assumed != nil && !d.showsDefaults && !f.Has(IsComputed) && tree.IsZero(prior) && prior != false && reflect.DeepEqual(value, f.assumed):
		return nil
	case f.Has(IsMasked) && isHidden(value):
		return nil
	case f.same != nil && priorText != "" && f.same(priorText, text):
		value = prior
	}
	if !tree.IsZero(value) {
		d.found++
	}
	return value
}

func isHidden(raw any) bool {
	text, isText := raw.(string)
	return isText && strings.Trim(text, "*+") == "" || tree.IsZero(raw)
}

// block decodes one nested object. Servers leave out empty objects and add others, so only values show that one is there.
func (d *decoder) block(f *Field, at cursor, prior any) any {
	before, foundBefore := tree.Object(prior), d.found
	if before == nil && at.get() == nil && !f.Children.reachOut() {
		return nil
	}
	values := d.object(f.Children, at, before)
	present := d.found > foundBefore
	if f.Has(IsEvenEmpty) {
		present = present || at.get() != nil
	} else if before != nil {
		present = present || f.Children.fingerprint(before) == emptyFingerprint
	}
	if !present {
		return nil
	}
	if f.Has(IsEvenEmpty) {
		d.found++
	}
	return []any{values}
}

// reachOut reports whether any of the fields stands outside their own object.
func (fields Fields) reachOut() bool {
	return slices.ContainsFunc(fields, func(f *Field) bool {
		outside := slices.ContainsFunc(slices.Concat(f.wires, f.readFrom), func(wire string) bool { return strings.HasPrefix(wire, "^") })
		return outside || (!f.IsAttribute() || slices.Contains(f.wires, here)) && f.Children.reachOut()
	})
}

func (d *decoder) collection(f *Field, raw any, at cursor, prior any) any {
	object, isObject := raw.(Doc)
	items, isList := raw.([]any)
	switch {
	case f.Collection == 0:
		return d.scalar(f, raw)
	case f.Collection == schema.TypeMap && isObject:
		values := make(Doc, len(object))
		for key, item := range object {
			values[key] = cmp.Or(d.scalar(f, item), f.copy().collect(0).zero())
		}
		return values
	case f.Collection != schema.TypeMap && isList:
		priorItems, _ := prior.([]any)
		return d.list(f, items, at, priorItems)
	case !tree.IsZero(raw):
		d.fail(f, errors.New("it is not the expected kind of collection"))
	}
	return nil
}

// list decodes each item beside the prior one that it most likely is.
func (d *decoder) list(f *Field, items []any, at cursor, prior []any) []any {
	decodeItem := func(item, before any) any {
		if f.Kind == KindBlock {
			return d.object(f.Children, at.within(tree.Object(item)), tree.Object(before))
		}
		if f.Has(holdsMaps) {
			return d.collection(f.copy().Map(), item, at, nil)
		}
		return d.scalar(f, item)
	}
	keys, unclaimed := f.identifying(), map[string][]int{}
	for i, item := range prior {
		key := f.itemKey(item)
		unclaimed[key] = append(unclaimed[key], i)
	}
	type placed struct {
		value any
		place int
	}
	decoded, claimed := make([]placed, len(items)), make([]bool, len(prior))
	for i, item := range items {
		decoded[i].place = len(prior)
		if len(prior) > 1 || len(prior) == 1 && len(items) > 1 {
			key := f.itemKey(decodeItem(item, nil))
			if places := unclaimed[key]; len(places) > 0 {
				decoded[i].place, claimed[places[0]], unclaimed[key] = places[0], true, places[1:]
			}
		}
	}
	for i, item := range items {
		if decoded[i].place == len(prior) && len(prior) > 0 {
			identity := identityOf(tree.Object(decodeItem(item, nil)), keys)
			if at := changedItem(identity, keys, i, prior, claimed); at >= 0 {
				decoded[i].place, claimed[at] = at, true
			}
		}
		var before any
		if decoded[i].place < len(prior) {
			before = prior[decoded[i].place]
		}
		decoded[i].value = decodeItem(item, before)
	}
	if f.Has(IsUnordered) {
		slices.SortStableFunc(decoded, func(a, b placed) int { return a.place - b.place })
	}
	values := make([]any, len(decoded))
	for i, item := range decoded {
		values[i] = item.value
	}
	return values
}

// changedItem finds the prior item that has an identity. An item with none is taken for the one at its position: the
// server may have respelt it, and all that it can get from there is values for state that no reply holds.
func changedItem(identity string, keys []string, position int, prior []any, claimed []bool) int {
	for i, item := range prior {
		if !claimed[i] && identityOf(tree.Object(item), keys) == identity && (identity != "" || i == position) {
			return i
		}
	}
	return -1
}

// scalar is lenient about JSON types, because Harness's services quote numbers and booleans as they please.
func (d *decoder) scalar(f *Field, raw any) (value any) {
	text := tree.Text(raw, "")
	var err error
	switch {
	case text == "" && !tree.IsZero(raw) && f.Kind == KindString:
		compact, _ := json.Marshal(raw)
		value = string(compact)
	case f.Kind == KindString:
		value = text
	case tree.IsZero(raw) && text == "":
	case f.Kind == KindBool:
		value, err = strconv.ParseBool(text)
	case f.Kind == KindFloat:
		value, err = strconv.ParseFloat(text, 64)
	default:
		value, err = strconv.Atoi(strings.TrimSuffix(text, ".0"))
	}
	if err != nil {
		d.fail(f, errors.New("it is not of the expected type"))
	}
	return value
}
