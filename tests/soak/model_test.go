package soak

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

var sequences = flag.Int("sequences", 3, "how many sequences of edits to run, from the first seed on")

const (
	stepsInSequence = 4
	editsInStep     = 12
)

// TestModel edits a program, and Harness, at random. After each run that exits 0, all that is declared exists and matches,
// nothing else has changed but what the run showed, and a preview is empty.
func TestModel(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*sequences; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			m := newModel(t)
			m.succeed(outcome{})
			for range stepsInSequence {
				pick(m, m.plainStep, m.refreshStep, m.replaceStep, m.targetStep, m.failingStep, m.duplicateStep)()
			}
			if m.pending() {
				m.succeed(outcome{})
			}
			t.Logf("%d commands, %d edits", m.commands, m.edits)
		})
	}
}

type model struct {
	*enginetest.Stack
	t        *testing.T
	random   *rand.Rand
	client   string // the flag that has a command run the model's program
	items    []*item
	foreign  []emulator.Object
	toImport []*item

	history         []string
	commands, edits int
}

func newModel(t *testing.T) *model {
	m := &model{t: t, Stack: enginetest.New(t, ""), random: random(t.Name())}
	m.client = m.Serve(m.run)
	m.Env["HARNESS_RETRY_WAIT_SECONDS"], m.Env["HARNESS_MAX_RETRIES"] = "0.001", "1"
	m.Env["PULUMI_SKIP_CHECKPOINTS"], m.Env["GOGC"] = "true", "400"
	for _, kind := range modelKinds {
		it := &item{modelKind: kind, unsettled: true}
		it.mark = m.newValue("mark", it, "")
		if pick(m, true, false) {
			m.changeNote(it)
		}
		if it.name == "flag" {
			it.settings = []flagSetting{{ruledEnvironment, "on"}}
		}
		m.items = append(m.items, it)
	}
	m.Emulator.Put(emulator.Object{Kind: "organization", ID: "theirs", Data: map[string]any{"identifier": "theirs", "name": "theirs"}})
	m.Emulator.Put(emulator.Object{Kind: "project", Org: "theirs", ID: "web", Data: map[string]any{"identifier": "web", "name": "web"}})
	m.foreign = m.Emulator.Objects()
	return m
}

func (m *model) declared() []*item {
	return slices.DeleteFunc(slices.Clone(m.items), func(it *item) bool { return it.removed })
}

func (m *model) pending() bool {
	return slices.ContainsFunc(m.items, func(it *item) bool { return it.unsettled || it.afterFailure })
}

// some picks a declared item that is settled and fits, or nil.
func (m *model) some(fits func(*item) bool) *item {
	items := slices.DeleteFunc(m.declared(), func(it *item) bool { return it.unsettled || !fits(it) })
	if len(items) == 0 {
		return nil
	}
	return pick(m, items...)
}

// edit makes a step's edits. A run costs the same for one edit as for many, and several to one resource find the most,
// so each goes to the resource of the one before it as often as not.
func (m *model) edit(edits ...edit) {
	it := pick(m, m.items...)
	for made := 0; made < editsInStep; {
		if pick(m, true, false) {
			it = pick(m, m.items...)
		}
		if m.apply(pick(m, edits...), it) {
			made++
		}
	}
	if flag := m.some(func(it *item) bool { return it.name == "flag" }); flag != nil && pick(m, true, false) {
		m.apply((*model).changeSettings, flag)
	}
}

func (m *model) apply(change edit, it *item) bool {
	label, did := it.label(), change(m, it)
	if did != "" {
		m.history, m.edits = append(m.history, "  "+label+": "+did), m.edits+1
	}
	return did != ""
}

var anyEdit = slices.Concat(valueEdits, shapeEdits, []edit{(*model).renameAndImportByOption})

func (m *model) plainStep() {
	m.edit(anyEdit...)
	m.succeed(outcome{})
}

func (m *model) refreshStep() {
	m.edit(anyEdit...)
	m.succeed(outcome{refreshed: true}, "--refresh")
}

func (m *model) replaceStep() {
	m.edit(anyEdit...)
	var flags []string
	for _, trait := range []trait{takesOver, ^trait(0)} {
		if it := m.some(func(it *item) bool { return it.has(trait) && !it.has(isParent) && it.importOption == "" }); it != nil {
			it.deleteFirst = !it.has(takesOver | allowsTwins)
			flags = append(flags, "--replace", it.urn())
		}
	}
	m.succeed(outcome{}, flags...)
}

// targetStep renames nothing: Pulumi refuses a target whose dependency is neither in state nor a target.
func (m *model) targetStep() {
	if m.pending() {
		m.plainStep()
		return
	}
	for _, it := range m.items {
		it.importOption = "" // Pulumi acts on it for resources that are no target too
	}
	m.edit(valueEdits...)
	var o outcome
	var flags []string
	for _, it := range m.declared() {
		if it.name == "org" || pick(m, true, false) {
			o.targets, flags = append(o.targets, it), append(flags, "--target", it.urn())
		}
	}
	if it := m.some(func(it *item) bool { return !it.has(isParent|isPermanent) && !it.explicit }); it != nil {
		// Pulumi refuses to leave a removed resource out of a run that targets what it depends on.
		if m.apply((*model).removeOrAdd, it) && !slices.Contains(o.targets, it) {
			o.targets, flags = append(o.targets, it), append(flags, "--target", it.urn())
		}
	}
	m.succeed(o, flags...)
}

// failingStep has one update refused, or applied and then answered with an error. The next step finds what is left.
func (m *model) failingStep() {
	m.edit(anyEdit...)
	goesOn := pick(m, true, false)
	// Pulumi hangs if it passes over an import because a dependency failed.
	victim := m.some(func(it *item) bool { return it.ignored == nil && (!goesOn || !it.has(isParent)) })
	if victim == nil {
		m.succeed(outcome{})
		return
	}
	m.apply((*model).changeMark, victim)
	struck, fault := []byte(victim.mark), pick(m, emulator.Fault{Status: 403, Body: "{}"}, emulator.Fault{Status: 504, AfterWrite: true})
	fault.Match = func(r emulator.Request) bool { return r.Method != http.MethodGet && bytes.Contains(r.Body, struck) }
	m.history = append(m.history, fmt.Sprintf("  %s: its write gets %d", victim.label(), fault.Status))
	m.Emulator.Inject(fault)
	defer m.Emulator.ClearFaults()
	// Two edits can undo each other, and then nothing is written.
	if o, err := m.up(outcome{}, fmt.Sprint("--continue-on-error=", goesOn)); err == nil {
		m.settle(o)
	}
}

// duplicateStep renames a resource with no alias, meets the duplicate's error, and takes its advice to import.
func (m *model) duplicateStep() {
	m.edit(slices.Concat(valueEdits, shapeEdits)...)
	// Pulumi breaks its own state if it passes over what a failed parent holds, and then drops another parent's old entry.
	parentMoves := slices.ContainsFunc(m.items, func(it *item) bool { return it.unsettled && it.has(isParent) })
	it := m.some(func(it *item) bool { return !it.has(takesOver|allowsTwins) && (!parentMoves || !it.has(isParent)) })
	if it == nil || slices.ContainsFunc(m.items, func(it *item) bool { return it.unsettled && it.importOption != "" }) {
		m.succeed(outcome{})
		return
	}
	for _, it := range m.items {
		it.importOption = ""
	}
	m.importByCommand()
	m.apply((*model).renameAndImportByCommand, it)
	m.toImport = nil
	if _, err := m.up(outcome{}, "--continue-on-error"); err == nil {
		m.fail("the run succeeded")
	}
	m.toImport = []*item{it}
	m.succeed(outcome{})
}

func (m *model) importByCommand() {
	var resources []map[string]string
	for _, it := range m.toImport {
		resources = append(resources, map[string]string{"type": it.typ(), "name": it.label(), "id": m.importID(it)})
	}
	if m.toImport = nil; resources == nil {
		return
	}
	file := filepath.Join(m.Dir, "import.json")
	m.must(os.WriteFile(file, []byte(asJSON(map[string]any{"resources": resources})), 0o600))
	if output, err := m.command("import", "--file", file, "--yes", "--skip-preview", "--protect=false", "--generate-code=false"); err != nil {
		m.fail("the import failed:\n%s", output)
	}
}

// up runs the program, and takes the steps that it shows for its preview. It judges a run that fails.
func (m *model) up(o outcome, flags ...string) (outcome, error) {
	o.before, o.shown = m.Emulator.Objects(), map[string]shown{}
	m.importByCommand()
	output, err := m.command(append([]string{"up", "--yes", "--skip-preview", "--json", m.client}, flags...)...)
	o.after = m.Emulator.Objects()
	for line := range strings.Lines(output) {
		var event apitype.EngineEvent
		switch {
		case json.Unmarshal([]byte(line), &event) != nil:
			m.history = append(m.history, "    "+strings.TrimSpace(line))
		case event.DiagnosticEvent != nil && !event.DiagnosticEvent.Ephemeral && event.DiagnosticEvent.Severity != "debug":
			m.history = append(m.history, "    "+nameOf(event.DiagnosticEvent.URN)+": "+strings.TrimSpace(event.DiagnosticEvent.Message))
		case event.ResourcePreEvent != nil:
			step := event.ResourcePreEvent.Metadata
			if step.Op == apitype.OpSame || step.Op == apitype.OpRefresh {
				continue
			}
			o.shown[step.URN] = shown{append(o.shown[step.URN].ops, string(step.Op)), append(o.shown[step.URN].diffs, step.Diffs...)}
			if len(o.before) > len(m.foreign) {
				m.history = append(m.history, fmt.Sprint("    ", step.Op, " ", nameOf(step.URN), " ", step.Diffs))
			}
		}
	}
	if err != nil {
		m.judgeFailure(o)
		for _, it := range m.items {
			it.afterFailure = it.afterFailure || o.shown[it.urn()].ops != nil
		}
	}
	return o, err
}

func nameOf(urn string) string { return urn[strings.LastIndex(urn, ":")+1:] }

func (m *model) succeed(o outcome, flags ...string) {
	o, err := m.up(o, flags...)
	if err != nil {
		m.fail("the run failed")
	}
	m.settle(o)
}

// settle judges a run that exited 0.
func (m *model) settle(o outcome) {
	m.judge(o)
	preview := []string{"preview", "--diff", "--expect-no-changes", m.client}
	for _, it := range o.targets {
		if !it.removed {
			preview = append(preview, "--target", it.urn())
		}
	}
	if output, err := m.command(preview...); err != nil {
		m.fail("a second preview is not empty:\n%s", output)
	}
	for _, it := range m.items {
		if o.covers(it) {
			it.unsettled, it.afterFailure, it.deleteFirst, it.aliases = false, false, false, nil
		}
	}
}

func (m *model) command(args ...string) (string, error) {
	var words []string
	for _, arg := range args {
		words = append(words, nameOf(arg))
	}
	m.history, m.commands = append(m.history, "pulumi "+strings.Join(words, " ")), m.commands+1
	output, err := m.Command(args...).CombinedOutput()
	return string(output), err
}

func (m *model) fail(format string, args ...any) {
	m.t.Helper()
	m.t.Fatalf("%s\nafter:\n%s", fmt.Sprintf(format, args...), strings.Join(m.history, "\n"))
}

func (m *model) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}
