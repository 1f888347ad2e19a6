package definition

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func (y YAML) wire() string { return cmp.Or(y.Wire, y.Attribute) }

func (y YAML) mirrored() []string {
	switch {
	case y.Root == "":
		return nil
	case y.ReadAlone:
		return []string{"name"}
	}
	return append([]string{"identifier", "name", "description", "tags"}, y.Also...)
}

// Complete makes a write's attributes and YAML agree. Current is the entity as the server has it, if that is known.
func (y YAML) Complete(call *engine.Call, current engine.Doc) error {
	given := call.Given(y.Attribute)
	text := call.Text(y.Attribute)
	if !given {
		text = cmp.Or(tree.Text(current, y.wire()), text)
	}
	stated, isNewer, edits := y.stated(text), y.IsNewer(text), engine.Doc{}
	for _, name := range y.mirrored() {
		switch {
		case isNewer && (y.ReadAlone || stated[name] == nil): // the request alone says it
		case y.ReadAlone:
			call.Attrs[name] = cmp.Or(stated[name], call.Attrs[name])
			delete(call.Body, name)
		case y.isLeftToYAML(call, name), y.MustAgree && stated[name] != nil && !call.Given(name) && !call.Changed(name):
			if stated[name] != nil || name != "identifier" && name != "name" {
				call.Attrs[name] = stated[name]
			} else {
				call.Attrs[name] = cmp.Or(call.Attrs[name], call.Prior[name])
			}
			if call.Body[name] = onTheWire(call.Attrs[name]); call.Body[name] == nil {
				delete(call.Body, name)
			}
		case !given && text != "" && !same(stated[name], call.Attrs[name]):
			edits[name] = onTheWire(call.Attrs[name])
		}
	}
	text, err := y.edited(text, edits)
	if text != "" {
		call.Attrs[y.Attribute], call.Body[y.wire()] = text, text
	}
	return err
}

// isLeftToYAML also holds for the name of an imported entity. The name that Pulumi fills in cannot be told from the
// user's own, and must not be committed to the user's file.
func (y YAML) isLeftToYAML(call *engine.Call, name string) bool {
	if call.Given(y.Attribute) {
		return !call.Given(name)
	}
	return Imported(call.Attrs) && (name == "name" || !call.Given(name))
}

// Adopt gives the unset attributes of an entity that was imported from Git the values in its file.
func (y YAML) Adopt(call *engine.Call, current engine.Doc) {
	stated := y.stated(tree.Text(current, y.wire()))
	for _, name := range y.mirrored() {
		if stated[name] != nil && (y.ReadAlone || y.isLeftToYAML(call, name)) {
			call.Attrs[name] = stated[name]
		}
	}
}

// edited sets or removes values under the YAML's top key, and keeps the rest with its comments.
func (y YAML) edited(text string, edits engine.Doc) (string, error) {
	if len(edits) == 0 {
		return text, nil
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return "", errors.New("the YAML that Harness holds cannot be read: set `" + y.Attribute + "`")
	}
	top := document.Content[0]
	at := indexOfKey(top, y.Root)
	if at < 0 {
		return text, nil
	}
	entity := top.Content[at+1]
	for _, name := range y.mirrored() {
		value, isEdited := edits[name]
		if !isEdited {
			continue
		}
		var pair yaml.Node
		if !tree.IsZero(value) {
			if err := pair.Encode(engine.Doc{name: value}); err != nil {
				return "", err
			}
		}
		if i := indexOfKey(entity, name); i >= 0 {
			entity.Content = slices.Replace(entity.Content, i, i+2, pair.Content...)
		} else {
			entity.Content = append(entity.Content, pair.Content...)
		}
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(&document), encoder.Close())
	return out.String(), err
}

func indexOfKey(mapping *yaml.Node, key string) int {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}
