package compare

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// verdict is how far a resource is from agreeing. A resource gets the worst of its leaves'.
type verdict int

const (
	identical verdict = iota
	mended
	unread
	differs
	unlisted
)

var kinds = map[string]verdict{"fix": mended, "dropped": mended, "unread": unread, "differs": differs}

type entry struct {
	resource, leaf string
	verdict        verdict
}

type list []entry

func readListed(t *testing.T) (listed list) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			words := strings.Fields(line)
			if len(words) == 0 || strings.HasPrefix(line, "#") {
				continue
			}
			if len(words) < 5 || kinds[words[1]] == identical {
				t.Fatalf("%s: want a resource, a kind, a leaf and a reason: %s", file, line)
			}
			_, attribute, _ := strings.Cut(words[2], ".")
			if kinds[words[1]] != differs && (strings.Trim(attribute, "*.") == "" || isError(words[2])) {
				t.Fatalf("%s: only a disagreement in a named attribute counts as agreement: %s", file, line)
			}
			listed = append(listed, entry{words[0], words[2], kinds[words[1]]})
		}
	}
	return listed
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, strings.ReplaceAll(name, "/", "|"))
	return matched
}

// judge fails on a disagreement that is not listed, and on an entry for this resource alone that no longer applies.
// It returns the verdicts on the resource and on its lookup.
func (l list) judge(t *testing.T, resource string, found map[string]string) (ofResource, ofLookup verdict) {
	used := map[entry]bool{}
	for _, leaf := range slices.Sorted(maps.Keys(found)) {
		best := unlisted
		for _, e := range l {
			if matches(e.resource, resource) && matches(e.leaf, leaf) {
				best, used[e] = min(best, e.verdict), true
			}
		}
		if strings.HasPrefix(leaf, "lookup.") || leaf == "error.lookup" {
			ofLookup = max(ofLookup, best)
		} else {
			ofResource = max(ofResource, best)
		}
		if best == unlisted {
			t.Errorf("%s, after %s", leaf, found[leaf])
		}
	}
	for _, e := range l {
		if e.resource == resource && !used[e] {
			t.Errorf("%s is listed, but the two agree on it", e.leaf)
		}
	}
	return ofResource, ofLookup
}

type tally struct {
	mu                 sync.Mutex
	resources, lookups [unlisted + 1][]string
}

func (t *tally) count(in *[unlisted + 1][]string, name string, v verdict) {
	t.mu.Lock()
	defer t.mu.Unlock()
	in[v] = append(in[v], name)
}

func (t *tally) String() string {
	return summary("resources", t.resources) + summary("lookups", t.lookups)
}

func summary(what string, names [unlisted + 1][]string) string {
	others := slices.Sorted(slices.Values(slices.Concat(names[differs], names[unlisted])))
	agree := len(names[identical]) + len(names[mended]) + len(names[unread])
	return fmt.Sprintf("%d of %d %s agree: %d identical, %d but for listed fixes and dropped inputs, %d but for those and attributes that "+
		"the official provider does not read back. The others: %v\n",
		agree, agree+len(others), what, len(names[identical]), len(names[mended]), len(names[unread]), others)
}
