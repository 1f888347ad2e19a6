package pattern

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

const versioned = "[{org}/[{project}/]]{id}[/versions/{version}]"

func TestForms(t *testing.T) {
	if got := Forms("[{org}/[{project}/]]{id}"); !slices.Equal(got, []string{"{id}", "{org}/{id}", "{org}/{project}/{id}"}) {
		t.Errorf("got %q", got)
	}
}

func TestMatch(t *testing.T) {
	for text, want := range map[string]map[string]string{
		"t":                 {"id": "t"},
		"o/p/t":             {"org": "o", "project": "p", "id": "t"},
		"t/versions/v1":     {"id": "t", "version": "v1"},
		"o/p/t/versions/v1": {"org": "o", "project": "p", "id": "t", "version": "v1"},
		"o/p/t/x":           nil,
		"o//t":              nil,
		"":                  nil,
	} {
		if got, _ := Match(versioned, text); !maps.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestExpandNamesWhatIsMissing(t *testing.T) {
	if _, err := Expand(versioned, func(string) string { return "" }); err == nil || !strings.Contains(err.Error(), "`id`") {
		t.Errorf("got %v", err)
	}
}

func FuzzImportID(f *testing.F) {
	f.Add("acme/web/build/versions/1")
	f.Add("{org}/[x]/名前")
	f.Fuzz(func(t *testing.T, text string) {
		values, matched := Match(versioned, text)
		if again, err := Expand(versioned, func(name string) string { return values[name] }); matched && (err != nil || again != text) {
			t.Fatalf("%q comes back as %q, %v", text, again, err)
		}
	})
}
