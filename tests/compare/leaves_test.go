package compare

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// observations maps a configuration and step to the leaves seen after it.
type observations map[string]leaves

// leaves maps a dotted path to its values. Zero values are left out, and the order of lists is ignored.
type leaves map[string][]string

func (l leaves) add(path string, value any) leaves {
	switch value := value.(type) {
	case map[string]any:
		for key, item := range value {
			l.add(path+"."+key, item)
		}
	case []any:
		for _, item := range value {
			l.add(path, item)
		}
	default:
		text := fmt.Sprint(value)
		meaning, isJSON := canonicalJSON(text)
		// Only a write starts from a program's own text, so only there is its spelling worth keeping.
		if isJSON && !strings.HasPrefix(path, "import.") && !strings.HasPrefix(path, "lookup.") {
			l.put(path+".@spelling", text)
		}
		l.put(path, meaning)
	}
	return l
}

func (l leaves) put(path, text string) {
	if !slices.Contains([]string{"<nil>", "", "false", "0"}, text) {
		l[path] = append(l[path], text)
		slices.Sort(l[path])
	}
}

// canonicalJSON sorts the keys and drops the spaces of a JSON object. It returns any other text as it is.
func canonicalJSON(text string) (string, bool) {
	var object map[string]any
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if !json.Valid([]byte(text)) || decoder.Decode(&object) != nil || object == nil {
		return text, false
	}
	if set, found := object["excludedKeys"].([]any); found { // of an FME segment
		slices.SortFunc(set, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
	canonical, err := json.Marshal(object)
	return string(canonical), err == nil
}

func (l leaves) addServer(server *emulator.Server) leaves {
	for _, object := range server.Objects() {
		l.add("server."+object.Kind, object.Data)
		l.add("server."+object.Kind+".@", strings.Join([]string{object.Org, object.Project, object.Parent, object.ID}, "/"))
	}
	return l
}

func (l leaves) failed() bool { return slices.ContainsFunc(slices.Collect(maps.Keys(l)), isError) }

func (l leaves) passed() bool { return l != nil && !l.failed() }

// disagreements maps each leaf in which the two differ to one instance of it.
func disagreements(ours, theirs observations) map[string]string {
	found := map[string]string{}
	for _, step := range slices.Sorted(maps.Keys(ours)) {
		both := maps.Clone(ours[step])
		maps.Copy(both, theirs[step])
		failed := both.failed()
		for leaf := range both {
			if theirs[step] != nil && isError(leaf) == failed && (failed || !slices.Equal(ours[step][leaf], theirs[step][leaf])) {
				found[leaf] = cmp.Or(found[leaf], fmt.Sprintf("%s: ours %.700q, official %.700q", step, ours[step][leaf], theirs[step][leaf]))
			}
		}
	}
	return found
}

func isError(leaf string) bool { return strings.HasPrefix(leaf, "error.") }

func TestDisagreementsAreFound(t *testing.T) {
	ours := observations{"create": leaves{}.add("state", lifecycle.Doc{"a": []any{"x", "y"}, "b": "1", "c": ""}), "update": {"state.a": {"x"}}}
	theirs := observations{"create": leaves{}.add("state", lifecycle.Doc{"a": []any{"y", "x"}, "b": "2"}), "update": {"error.update": {"no"}}}
	if got := slices.Sorted(maps.Keys(disagreements(ours, theirs))); !slices.Equal(got, []string{"error.update", "state.b"}) {
		t.Errorf("got %v", got)
	}
}

func TestJSONIsComparedByMeaning(t *testing.T) {
	const ours = `{"a":[1,2],"b":9007199254740993}`
	for _, c := range []struct{ leaf, theirs, want string }{
		{"import.x", `{"b": 9007199254740993, "a": [1, 2]}`, ""},
		{"state.x", `{"b": 9007199254740993, "a": [1, 2]}`, "state.x.@spelling"},
		{"import.x", `{"a":[2,1],"b":9007199254740993}`, "import.x"},
		{"import.x", `{"a":[1,2],"b":9007199254740992}`, "import.x"},
		{"import.x", ours + " and more", "import.x"},
	} {
		found := disagreements(observations{"": leaves{}.add(c.leaf, ours)}, observations{"": leaves{}.add(c.leaf, c.theirs)})
		if got := strings.Join(slices.Sorted(maps.Keys(found)), " "); got != c.want {
			t.Errorf("%s = %s: got %q, want %q", c.leaf, c.theirs, got, c.want)
		}
	}
}
