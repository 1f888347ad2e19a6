package soak

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator"
)

// The oracle compares the emulator's objects before and after a run with the program, and with the steps that the run
// showed. It asks the provider and the state nothing.

// memory is what the oracle knows of an item's past.
type memory struct {
	markDrifted, noteDrifted bool // edited in Harness, and not the program's value since
	noteApplied              bool // the program's description was in force after the last run that covered it
	afterFailure             bool // a run has failed since, whose writes may have landed
}

// shown is what a run showed of one resource.
type shown struct {
	ops   []string
	diffs []string // the inputs that differed
}

func (s shown) has(ops ...string) bool {
	return slices.ContainsFunc(ops, func(op string) bool { return slices.Contains(s.ops, op) })
}

// An outcome is one `pulumi up`.
type outcome struct {
	before, after []emulator.Object
	shown         map[string]shown // by URN
	refreshed     bool
	targets       []*item // nil for a whole run
}

func (o outcome) covers(it *item) bool { return o.targets == nil || slices.Contains(o.targets, it) }

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

func (it *item) owns(object emulator.Object) bool {
	return object.Kind == it.held && (it.has(isSingle) || strings.Contains(object.Parent+object.ID+fmt.Sprint(object.Data["name"]), it.identifier()))
}

func (it *item) objectIn(objects []emulator.Object) (emulator.Object, bool) {
	if at := slices.IndexFunc(objects, it.owns); at >= 0 {
		return objects[at], true
	}
	return emulator.Object{}, false
}

func markIn(object emulator.Object) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(marksIn(asJSON(object.Data))))), "+")
}

func noteIn(object emulator.Object) string {
	note, _ := object.Data["description"].(string)
	return note
}

// rest is all of an object that the program's edits never touch. An empty value is the same as none.
func (it *item) rest(object emulator.Object) string {
	data := maps.Clone(object.Data)
	delete(data, "environments")
	if it.has(hasNote) {
		delete(data, "description")
	}
	if it.has(derivesYAML) {
		delete(data, "yaml")
	}
	maps.DeleteFunc(data, func(_ string, value any) bool {
		return slices.Contains([]string{"null", `""`, "[]", "{}"}, asJSON(value))
	})
	return mark.ReplaceAllString(asJSON(data), "MARK")
}

// judgeFailure holds for every run: what was there, and is still declared or was never ours, is still there.
func (m *model) judgeFailure(o outcome) {
	for _, it := range m.declared() {
		_, existed := it.objectIn(o.before)
		if _, exists := it.objectIn(o.after); existed && !exists {
			m.fail("%s was deleted", it.label())
		}
	}
	for _, object := range m.foreign {
		if !slices.ContainsFunc(o.after, func(other emulator.Object) bool { return asJSON(other) == asJSON(object) }) {
			m.fail("%s, which is someone else's, was changed", object.ID)
		}
	}
}

// judge holds for a run that exits 0.
func (m *model) judge(o outcome) {
	m.judgeFailure(o)
	for _, it := range m.declared() {
		m.judgeItem(o, it)
	}
	unclaimed := slices.Clone(o.after)
	for _, it := range m.items {
		if at := slices.IndexFunc(unclaimed, it.owns); at >= 0 && (!it.removed || !o.covers(it)) {
			unclaimed = slices.Delete(unclaimed, at, at+1)
		} else if _, existed := it.objectIn(o.before); existed && at < 0 && !o.shown[it.urn()].has("delete") {
			m.fail("%s was deleted, but the run did not show that", it.label())
		}
	}
	if len(unclaimed) != len(m.foreign) {
		m.fail("the program does not declare all of %s", asJSON(unclaimed))
	}
}

func (m *model) judgeItem(o outcome, it *item) {
	steps := o.shown[it.urn()]
	before, existed := it.objectIn(o.before)
	after, exists := it.objectIn(o.after)
	made, updated := steps.has("create", "create-replacement"), steps.has("update")
	switch {
	case !exists:
		m.fail("%s does not exist", it.label())
	case !made && !existed:
		m.fail("%s was made, but the run did not show that", it.label())
	case !made && !updated && asJSON(before) != asJSON(after):
		m.fail("%s changed, but the run did not show that:\n%s\n%s", it.label(), asJSON(before), asJSON(after))
	case !made && it.rest(before) != it.rest(after):
		m.fail("%s changed in what the program does not state:\n%s\n%s", it.label(), it.rest(before), it.rest(after))
	case !o.covers(it) && (made || updated):
		m.fail("%s is not a target, but was written", it.label())
	}
	if !o.covers(it) {
		return
	}

	// expect gives the value that Harness must hold of an input that the program sets.
	expect := func(input, declared, was string, drifted bool) string {
		switch {
		case made:
			return declared
		case it.ignores(input), drifted && !updated && !o.refreshed:
			return was
		case was != declared && !drifted && !it.afterFailure && !slices.Contains(steps.diffs, input):
			m.fail("%s of %s was %q and is to be %q, but the run showed only %v", input, it.label(), was, declared, steps)
		}
		return declared
	}
	m.compare(it, it.markInput, expect(it.markInput, it.mark, markIn(before), it.markDrifted), markIn(after))
	it.markDrifted = it.markDrifted && markIn(after) != it.mark

	switch was, is := noteIn(before), noteIn(after); {
	case !it.has(hasNote):
	case it.note != "" || made:
		m.compare(it, "description", expect("description", it.note, was, it.noteDrifted), is)
	case it.ignores("description"):
		m.compare(it, "description", was, is)
	case it.noteApplied && !steps.has("import") && !it.noteDrifted, updated && slices.Contains(steps.diffs, "description"):
		m.compare(it, "description", "", is)
	case !it.afterFailure || is != "":
		m.compare(it, "description", was, is)
	}
	it.noteDrifted = it.noteDrifted && noteIn(after) != it.note
	it.noteApplied = it.note != "" && !it.ignores("description")

	if it.name == "flag" {
		m.judgeSettings(it, before, after, made)
	}
	it.afterFailure = false
}

// judgeSettings wants each environment to have the state that the program gives it, or else the one that it had.
func (m *model) judgeSettings(flag *item, before, after emulator.Object, made bool) {
	setting := func(object emulator.Object, environment string) (state string, ruled bool) {
		all, _ := object.Data["environments"].(map[string]any)
		one, _ := all["id_"+environment+"_0"].(map[string]any)
		state, _ = one["state"].(string)
		return cmp.Or(state, "off"), strings.Contains(asJSON(one["rules"]), "tester")
	}
	if made {
		before = emulator.Object{}
	}
	for _, environment := range environments {
		want, wantRuled := setting(before, environment)
		for _, declared := range flag.settings {
			if declared.environment == environment {
				want, wantRuled = cmp.Or(declared.state, want), environment == ruledEnvironment
			}
		}
		is, ruled := setting(after, environment)
		m.compare(flag, "the state and rule in "+environment, fmt.Sprint(want, " ", wantRuled), fmt.Sprint(is, " ", ruled))
	}
}

func (m *model) compare(it *item, what, want, got string) {
	if want != got {
		m.fail("%s of %s is %q in Harness, but should be %q", what, it.label(), got, want)
	}
}
