package soak

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// An edit changes one resource in the program or in Harness. It returns what it did, or "" if it does not apply.
type edit func(*model, *item) string

var (
	// valueEdits leave the program's resources, and their names, as they are.
	valueEdits = []edit{
		(*model).changeMark, (*model).changeMark, (*model).changeNote, (*model).toggleIgnore, (*model).changeSettings,
		(*model).editMarkInHarness, (*model).editNoteInHarness, (*model).addInHarness,
	}
	shapeEdits = []edit{
		(*model).renameWithAlias, (*model).renameOverItself, (*model).renameAndImportByCommand, (*model).changeProvider,
		(*model).changeIdentifier, (*model).removeOrAdd,
	}
)

func pick[T any](m *model, choices ...T) T { return choices[m.random.IntN(len(choices))] }

// A mark or note is one of a few, so that a program often goes back to an earlier value.
func (m *model) newValue(kind string, it *item, old string) string {
	for {
		if value := fmt.Sprintf("%s_%s_%d", kind, it.name, m.random.IntN(3)); value != old {
			return value
		}
	}
}

func (m *model) changeMark(it *item) string {
	it.mark = m.newValue("mark", it, it.mark)
	return "set " + it.mark
}

func (m *model) changeNote(it *item) string {
	if !it.has(hasNote) {
		return ""
	}
	if it.note != "" && pick(m, true, false) {
		it.note = ""
		return "leave out the description"
	}
	it.note = m.newValue("note", it, it.note)
	return "set " + it.note
}

func (m *model) toggleIgnore(it *item) string {
	switch {
	case it.ignored != nil:
		it.ignored = nil
	case it.has(hasNote):
		it.ignored = []string{pick(m, "description", "description", it.markInput)}
	case it.has(allowsTwins):
		return "" // its name is all that tells it from a twin
	case it.isInYAML() && it.unsettled:
		return "" // see changeIdentifier
	default:
		it.ignored = []string{it.markInput}
	}
	return fmt.Sprint("ignoreChanges ", it.ignored)
}

// changeSettings inserts, drops or switches one of the flag's environments, or reorders them.
func (m *model) changeSettings(it *item) string {
	if it.name != "flag" {
		return ""
	}
	environment := pick(m, environments...)
	switch at := slices.IndexFunc(it.settings, func(s flagSetting) bool { return s.environment == environment }); {
	case at < 0:
		it.settings = slices.Insert(it.settings, m.random.IntN(len(it.settings)+1), flagSetting{environment, pick(m, "", "", "on", "off")})
	case pick(m, true, false):
		slices.Reverse(it.settings)
	case environment != ruledEnvironment && pick(m, true, false):
		it.settings = slices.Delete(it.settings, at, at+1)
	default:
		it.settings[at].state = pick(m, "on", "off")
	}
	return fmt.Sprint("environments ", it.settings)
}

// inHarness changes the item's object behind the stack's back.
func (m *model) inHarness(it *item, what string, change func(data map[string]any)) string {
	object, exists := it.objectIn(m.Emulator.Objects())
	if !exists {
		return ""
	}
	change(object.Data)
	m.Emulator.Put(object)
	return "in Harness, " + what
}

func (m *model) editMarkInHarness(it *item) string {
	return m.inHarness(it, "set mark_elsewhere", func(data map[string]any) {
		m.must(json.Unmarshal([]byte(mark.ReplaceAllString(asJSON(data), "mark_elsewhere")), &data))
		it.markDrifted = true
	})
}

func (m *model) editNoteInHarness(it *item) string {
	if !it.has(hasNote) {
		return ""
	}
	return m.inHarness(it, "set note_elsewhere", func(data map[string]any) { data["description"], it.noteDrifted = "note_elsewhere", true })
}

// addInHarness sets what no program states.
func (m *model) addInHarness(it *item) string {
	switch {
	case it.name == "group" && pick(m, true, true, false):
		return m.inHarness(it, "add a member", func(data map[string]any) { data["users"] = []any{"member"} })
	case it.has(keepsUnknown):
		return m.inHarness(it, "add an unknown field", func(data map[string]any) { data["addedLater"] = "kept" })
	}
	return ""
}

// reshape reports whether an item can be renamed or moved now, and notes that it is.
func (it *item) reshape(applies bool) bool {
	if !applies || it.unsettled || it.removed {
		return false
	}
	it.unsettled, it.importOption = true, ""
	return true
}

func (m *model) renameWithAlias(it *item) string {
	if !it.reshape(true) {
		return ""
	}
	it.aliases = []string{it.urn()}
	it.renames++
	return "rename with an alias"
}

func (m *model) renameOverItself(it *item) string {
	if !it.reshape(it.has(takesOver)) {
		return ""
	}
	it.renames++
	return "rename with no alias"
}

func (m *model) importID(it *item) string {
	object, _ := it.objectIn(m.Emulator.Objects())
	return strings.NewReplacer("SELF", it.identifier(), "ID", object.ID).Replace(it.importID)
}

func (m *model) renameAndImportByOption(it *item) string {
	if !it.reshape(it.importID != "") {
		return ""
	}
	it.renames++
	it.importOption = m.importID(it)
	return "rename, with the import option"
}

func (m *model) renameAndImportByCommand(it *item) string {
	if !it.reshape(it.importID != "") {
		return ""
	}
	it.renames++
	m.toImport = append(m.toImport, it)
	return "rename, to import by command"
}

func (m *model) changeProvider(it *item) string {
	if it.removed {
		return ""
	}
	it.explicit, it.unsettled = !it.explicit, true
	return fmt.Sprint("explicit provider ", it.explicit)
}

func (it *item) isInYAML() bool { return strings.HasSuffix(strings.ToLower(it.markInput), "yaml") }

// changeIdentifier passes over ignored YAML, which would go on naming the old identifier, and so be refused at preview.
func (m *model) changeIdentifier(it *item) string {
	if !it.reshape(!it.has(isParent|isSingle|allowsTwins) && (!it.isInYAML() || !it.ignores(it.markInput))) {
		return ""
	}
	it.generation++
	return "change the identifier"
}

func (m *model) removeOrAdd(it *item) string {
	if it.has(isParent|isPermanent) || it.unsettled {
		return ""
	}
	it.removed, it.unsettled, it.importOption = !it.removed, true, ""
	return fmt.Sprint("removed ", it.removed)
}
