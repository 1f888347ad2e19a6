package engine

import (
	"cmp"
	"maps"
	"reflect"
	"strconv"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// An overlay lays what a program manages over what Harness holds, and notes what the user should hear of.
type overlay struct {
	undone []string // inputs that were edited in Harness, and that the update sets back
	resent []string // ignored credentials that Harness neither returns nor keeps, so that the state's are sent
}

// sources holds the values of a resource, or of one block, as each party has them.
type sources struct {
	config  Doc // what the program says
	plan    Doc // what the preview showed
	state   Doc // nil for an item that is new
	present Doc // what Harness holds; for what it never returns, the state's values
	ignored ignoredPaths
}

// A merge is the result for one level. The two trees have their items at the same positions.
type merge struct {
	sent Doc
	// stored is what state should hold afterwards. It lacks the edits that were kept and that no refresh has seen,
	// or the next update would take them for the program's to remove.
	stored  Doc
	ignored map[string]bool
}

func (o *overlay) level(fields Fields, from sources, prefix string) merge {
	m := merge{sent: Doc{}, stored: Doc{}, ignored: map[string]bool{}}
	unmanaged, active := map[string]bool{}, fields.Active(from.config)
	for _, declared := range fields.Attributes() {
		f := cmp.Or(active.named(declared.Name), declared) // variants may declare one name in different ways
		wanted, before, now := f.wanted(from.config), from.state[f.Name], from.present[f.Name]
		planned, ignored := from.plan[f.Name], from.ignored.within(f.Name)
		sent, stored := wanted, wanted
		switch {
		case f.Has(IsWriteOnly), f.Has(IsNotImported) && tree.IsZero(before):
		case f.Has(IsSingle) && wanted != nil && !tree.IsZero(now) && !f.Has(IsUnreturned):
			sent, stored = o.blocks(f, wanted, from, prefix)
		case ignored.all() && from.state == nil && !f.Has(IsRequired):
			sent, stored = f.Preset, f.Preset // Pulumi filled it in from the item that had this position
		case from.state != nil && (ignored.all() || f.isWithheld(wanted, planned, before)):
			m.ignored[f.Name] = true
			sent, stored = o.kept(f, now, prefix), now
		case f.Has(IsOutput) && tree.IsZero(now):
			sent, stored = before, before
		case f.Has(IsOutput), wanted == nil && f.Has(IsComputed), f.UnusedWhy != "" && !f.Has(IsLocal) && now != nil:
			if !tree.IsZero(now) || now == false {
				sent, stored = now, now
			}
		case wanted == nil:
			// An input that the program took out is cleared, unless the preview did not show that.
			unmanaged[f.Name] = from.state != nil && (tree.IsZero(before) || f.equal(before, planned))
		case f.Kind == KindBlock:
			sent, stored = o.blocks(f, wanted, from, prefix)
		case f.Collection == schema.TypeMap && len(ignored) > 0:
			sent = withIgnoredEntries(tree.Object(wanted), tree.Object(now), ignored)
			stored = sent
		case from.state != nil && f.equal(before, wanted) && !f.equal(before, now):
			o.undone = append(o.undone, prefix+f.Name)
		}
		put(m.sent, f.Name, sent)
		put(m.stored, f.Name, stored)
	}
	m.keepUnmanaged(fields, from, unmanaged)
	return m
}

func put(values Doc, name string, value any) {
	if value != nil {
		values[name] = tree.Clone(value)
	}
}

// isWithheld recognises a change that the plan leaves out. That is the only sign of Terraform's ignore_changes.
func (f *Field) isWithheld(wanted, planned, before any) bool {
	return wanted != nil && !f.holds(before, wanted) && f.equal(before, planned)
}

// kept returns what to send so that an ignored input stays as it is.
func (o *overlay) kept(f *Field, now any, prefix string) any {
	if f.Has(isKeptIfOmitted) {
		return nil
	}
	if f.Has(IsSecret) && f.Has(IsUnreturned) && !f.Has(IsLocal) && !tree.IsZero(now) {
		o.resent = append(o.resent, prefix+f.Name)
	}
	return now
}

func (o *overlay) blocks(f *Field, wanted any, from sources, prefix string) (sent, stored []any) {
	items := tree.Objects(wanted, "")
	state, present := tree.Objects(from.state, f.Name), tree.Objects(from.present, f.Name)
	planned := tree.Objects(from.plan, f.Name)
	if f.Collection == schema.TypeSet || len(planned) != len(items) {
		planned = f.paired(items, planned)
	}
	before, now := f.paired(items, state), f.paired(items, present)
	for i, item := range items {
		if f.Has(IsSingle) && before[i] == nil && from.state != nil {
			before[i] = Doc{} // it is no new item, only one that had no values
		}
		ignored := from.ignored.within(f.Name).within(strconv.Itoa(i))
		m := o.level(f.Children, sources{item, planned[i], before[i], now[i], ignored}, prefix+f.Name+".")
		sent, stored = append(sent, m.sent), append(stored, m.stored)
	}
	if !f.Has(IsSingle) && len(items) == len(state) && len(present) > len(state) {
		o.undone = append(o.undone, prefix+f.Name)
	}
	return sent, stored
}

func withIgnoredEntries(wanted, present Doc, ignored ignoredPaths) Doc {
	entries := maps.Clone(wanted)
	maps.DeleteFunc(entries, func(key string, _ any) bool { return ignored.within(key).all() })
	for key, value := range present {
		if ignored.within(key).all() {
			entries[key] = value
		}
	}
	return entries
}

// keepUnmanaged takes from Harness the inputs that the program leaves alone, but none that would undo its choice of a case.
func (m merge) keepUnmanaged(fields Fields, from sources, unmanaged map[string]bool) {
	for _, f := range fields {
		switch {
		case f.Kind == KindUnion && !anyStated(f.selectors(), m.sent):
			m.keepUnmanaged(f.activeChildren(from.present), from, unmanaged)
		case !f.IsAttribute():
			m.keepUnmanaged(f.activeChildren(m.sent), from, unmanaged)
		case unmanaged[f.Name] && !f.Has(IsLocal) && (!f.Has(IsUnreturned) || !tree.IsZero(from.present[f.Name])):
			put(m.sent, f.Name, from.present[f.Name])
			if !tree.IsZero(from.state[f.Name]) && from.present[f.Name] != nil {
				put(m.stored, f.Name, from.state[f.Name])
			}
		}
	}
}

// anyStated is anySet, but for an empty list, which also says something.
func anyStated(names []string, values Doc) bool {
	for _, name := range names {
		if values[name] != nil {
			return true
		}
	}
	return false
}

// restore gives the values read after the write what the merge wants stored in place of what it sent.
func (fields Fields) restore(values, sent, stored Doc) {
	for _, f := range fields.Attributes() {
		sentItems, storedItems := tree.Objects(sent, f.Name), tree.Objects(stored, f.Name)
		switch {
		case f.Kind == KindBlock && len(sentItems) > 0 && len(sentItems) == len(storedItems):
			items := tree.Objects(values, f.Name)
			for i, at := range f.counterparts(sentItems, items) {
				if at >= 0 {
					f.Children.restore(items[at], sentItems[i], storedItems[i])
				}
			}
		case !reflect.DeepEqual(sent[f.Name], stored[f.Name]) && f.equal(sent[f.Name], values[f.Name]):
			if delete(values, f.Name); stored[f.Name] != nil {
				values[f.Name] = stored[f.Name]
			}
		}
	}
}
