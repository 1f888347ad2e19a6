package engine

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Most of Harness's updates replace the whole object. So they send back the fields that no attribute models, such as
// those that are newer than our schema, though never a masked one or one that the server owns.

// These match names, in lower case and without underscores, under which the services keep records of their own.
// Some do so only at the top of a document: further down, "version" or "projectId" may well be a setting.
var (
	bookkeeping = regexp.MustCompile(`^((last)?(created|creation|updated|modified|deleted|removed)(at|by|on|time|timestamp)?|` +
		`is(deleted|removed)|uid|resourceversion|generation|managedfields|selflink)$`)
	bookkeepingAtTop = regexp.MustCompile(`^((uu)?id|version|status|harnessmanaged|(account|org|organization|project)(id|identifier)?|` +
		`(parent)?uniqueid|governancemetadata|(entity)?validitydetails|cacheresponse.*|(entity)?git(details|info)|storetype)$`)
)

// depth says where an object stands, and so what of it is sent back.
type depth int

const (
	wholeDocument   depth = iota
	partialDocument       // see Resource.PartialUpdate
	listItem
)

// envelopeKeys is where a document lists the keys that stood beside it in its reply, and that are no part of it.
const envelopeKeys = "(envelope)"

// A carrier copies the unmodelled fields of a document, or of an item in it, from the reply to the request.
type carrier struct {
	encoder
	depth    depth
	modelled map[string]bool // paths in the reply, with the objects on the way to them
	reserved map[string]bool // the same in the request
	objects  []place         // the objects that stand in both
}

// A place is where one thing stands in the reply and in the request.
type place struct{ reply, request cursor }

func (p place) of(f *Field) place {
	return place{p.reply.source(f), p.request.to(p.request.wiresOf(f)[0])}
}

func (p place) to(wire string) place { return place{p.reply.to(wire), p.request.to(wire)} }

// carryUnmodelled completes a request. It gets the values that were encoded, and those that the reply gave.
func (e encoder) carryUnmodelled(fields Fields, values, present Doc, at place, depth depth) {
	c := carrier{encoder: e, depth: depth, modelled: map[string]bool{}, reserved: map[string]bool{}}
	c.survey(fields, at)
	if depth != partialDocument {
		c.objects = []place{at}
	}
	c.findObjects(fields, values, present, at)
	for i, object := range c.objects {
		// A reply may hold at its top what the request nests.
		if !slices.ContainsFunc(c.objects[i+1:], func(later place) bool { return slices.Equal(later.reply.path, object.reply.path) }) {
			c.carry(object)
		}
	}
}

// survey notes every path that a field stands for, whichever case is chosen.
func (c *carrier) survey(fields Fields, at place) {
	for _, f := range fields {
		inner := at
		switch f.Kind {
		case KindCase:
		case KindUnion:
			c.note(at, &Field{wires: f.wires[:1]})
			inner = at.to(f.wires[1])
		default:
			c.note(at, f)
			inner = at.of(f)
		}
		if !f.IsAttribute() || f.isNestedInPlace() {
			c.survey(f.Children, inner)
		}
	}
}

// isNestedInPlace reports whether a block's attributes are encoded straight into the enclosing document.
func (f *Field) isNestedInPlace() bool { return f.Has(IsSingle) && f.codec == nil }

func (c *carrier) note(at place, f *Field) {
	mark := func(paths map[string]bool, from cursor, wires []string) {
		for _, wire := range wires {
			path := from.to(wire).path
			for end := range path {
				paths[twinless(path[:end], path[end])] = true
			}
		}
	}
	mark(c.reserved, at.request, at.request.wiresOf(f))
	if f.readFrom != nil {
		mark(c.modelled, at.reply, f.readFrom)
	} else {
		mark(c.modelled, at.reply, at.reply.wiresOf(f))
	}
}

// twinless spells a key's path so that "isDefault" and "default" are one: Java services give some flags under both.
// The old value under one name must not undo the new value under the other.
func twinless(object []string, key string) string {
	return strings.Join(object, ".") + " " + strings.TrimPrefix(folded(key), "is")
}

func folded(key string) string { return strings.ToLower(strings.ReplaceAll(key, "_", "")) }

// findObjects passes over what the update removes, and over a case that it newly chooses.
func (c *carrier) findObjects(fields Fields, values, present Doc, at place) {
	for _, f := range fields {
		switch {
		case f.Kind == KindConst, c.omits(f), f.Kind == KindWhen && !f.Applies(present):
		case f.Kind == KindUnion:
			if f.wires[0] == "" || tree.Text(at.reply.to(f.wires[0]).get(), "") == tree.Text(at.request.to(f.wires[0]).get(), "") {
				c.enter(at, f.wires[1])
				c.findObjects(f.activeChildren(values), values, present, at.to(f.wires[1]))
			}
		case !f.IsAttribute():
			c.enter(at, f.wires[0])
			c.findObjects(f.activeChildren(values), values, present, at.of(f))
		case f.isNestedInPlace():
			if tree.IsZero(values[f.Name]) && !tree.IsZero(present[f.Name]) {
				continue
			}
			if f.readFrom == nil {
				c.enter(at, at.request.wiresOf(f)[0])
			} else {
				c.objects = append(c.objects, at.of(f))
			}
			c.findObjects(f.Children, tree.Object(values[f.Name]), tree.Object(present[f.Name]), at.of(f))
		case f.readFrom == nil:
			if wire := at.request.wiresOf(f)[0]; strings.Contains(wire, ".") {
				c.enter(at, wire[:strings.LastIndex(wire, ".")])
			}
		}
	}
}

// enter adds each object on the way down a wire path.
func (c *carrier) enter(at place, wire string) {
	for end := range wire + "." {
		if (wire + ".")[end] == '.' && strings.Trim(wire[:end], "^.") != "" {
			c.objects = append(c.objects, at.to(wire[:end]))
		}
	}
}

func (c *carrier) carry(object place) {
	held := tree.Object(object.reply.get())
	carried, lostValues := Doc{}, false
	for key, value := range held {
		switch {
		case c.modelled[twinless(object.reply.path, key)]:
			lostValues = lostValues || !tree.IsZero(value)
		case !c.reserved[twinless(object.request.path, key)] && !c.isServers(object, key):
			put(carried, key, unmasked(value))
		}
	}
	// An object that the request lacks is made only for a value that says something, and not where its own were cleared.
	if object.request.get() == nil && (lostValues || isBlank(carried)) {
		return
	}
	object.request.open()
	if target, isObject := object.request.get().(Doc); isObject {
		for key, value := range carried {
			if target[key] == nil {
				target[key] = value
			}
		}
	}
}

func (c *carrier) isServers(object place, key string) bool {
	isTop := c.depth != listItem && len(object.reply.path) == 0
	return bookkeeping.MatchString(folded(key)) || slices.Contains(c.notSentBack, key) || isTop &&
		(bookkeepingAtTop.MatchString(folded(key)) || key == envelopeKeys || slices.Contains(tree.Texts(object.reply.root, envelopeKeys), key))
}

// keepSpelling sends back the objects in which a reply spells a value that stays the same, since they may hold more.
func keepSpelling(f *Field, value any, at place) {
	own := at.of(f)
	held, sent := own.reply.get(), own.request.get()
	if tree.Object(sent) != nil && includes(held, sent) && f.equal(new(decoder).attribute(f, at.reply, value), value) {
		own.request.put(unmasked(held))
	}
}

// CarryKeys does the same for JSON that a program writes as one input. It gives the body each key that Harness holds
// and that the program has not written, now or before, but none of the server's records.
func CarryKeys(body, held, before any) {
	if items, isList := body.([]any); isList {
		for _, item := range items {
			CarryKeys(item, sameItem(item, held), sameItem(item, before))
		}
	}
	object, _ := body.(Doc)
	if object == nil || tree.Text(object, "type") != tree.Text(held, "type") && object["type"] != nil {
		return
	}
	for key, value := range tree.Object(held) {
		if earlier := tree.Object(before)[key]; object[key] != nil {
			CarryKeys(object[key], value, earlier)
		} else if earlier == nil && !bookkeeping.MatchString(folded(key)) {
			put(object, key, unmasked(value))
		}
	}
}

// sameItem finds an item of such JSON in a list, by a name if it has one, and else by all that it holds.
func sameItem(item, list any) any {
	keys := slices.DeleteFunc([]string{"identifier", "name"}, func(key string) bool { return tree.Text(item, key) == "" })
	for _, other := range tree.Objects(list, "") {
		if len(keys) > 0 && identityOf(other, keys[:1]) == identityOf(tree.Object(item), keys[:1]) || includes(other, item) {
			return other
		}
	}
	return nil
}

// includes reports whether whole is part with more keys in its objects.
func includes(whole, part any) bool {
	switch part := part.(type) {
	case Doc:
		object, isObject := whole.(Doc)
		for key, value := range part {
			if !includes(object[key], value) {
				return false
			}
		}
		return isObject && len(part) > 0
	case []any:
		items, _ := whole.([]any)
		return slices.EqualFunc(items, part, includes)
	}
	return tree.Text(whole, "") == tree.Text(part, "")
}

// unmasked returns a value without the stars that stand for credentials.
func unmasked(value any) any {
	switch value := value.(type) {
	case string:
		if value != "*" && value != "" && isHidden(value) {
			return nil
		}
	case Doc:
		object := Doc{}
		for key, item := range value {
			put(object, key, unmasked(item))
		}
		return object
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			if items[i] = unmasked(item); items[i] == nil {
				return nil
			}
		}
		return items
	}
	return value
}

func isBlank(value any) bool {
	object, isObject := value.(Doc)
	for _, item := range object {
		if !isBlank(item) {
			return false
		}
	}
	return isObject || tree.IsZero(value)
}
