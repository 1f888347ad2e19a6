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
	helped
	differs
	unlisted
)

const withheld, keyless = "withheld", "keyless"

var compared = []string{"state", "import", "lookup", "server", "*"}

// kinds gives each kind of entry its verdict, and the words that its leaf may begin with.
var kinds = map[string]struct {
	verdict verdict
	roots   []string
}{
	"fix": {mended, compared}, "dropped": {mended, compared}, "unread": {unread, compared},
	withheld: {helped, []string{"input", "empty", "missing"}}, keyless: {helped, []string{"route"}},
	"differs": {differs, append([]string{"error"}, compared...)},
}

type entry struct{ place, resource, kind, leaf string }

func parseEntry(place, line string) (entry, error) {
	words := strings.Fields(line)
	if len(words) < 5 {
		return entry{}, fmt.Errorf("%s: want a resource, a kind, a leaf and a reason", place)
	}
	e := entry{place, words[0], words[1], words[2]}
	root, attribute, _ := strings.Cut(e.leaf, ".")
	switch kind, known := kinds[e.kind]; {
	case !known:
		return e, fmt.Errorf("%s: the kind %q is none of %v", place, e.kind, slices.Sorted(maps.Keys(kinds)))
	case !slices.Contains(kind.roots, root):
		return e, fmt.Errorf("%s: a leaf of the kind %q begins with one of %v", place, e.kind, kind.roots)
	case kind.verdict != differs && strings.Trim(attribute, "*./") == "":
		return e, fmt.Errorf("%s: only a named attribute or route counts as agreement", place)
	}
	return e, nil
}

func (e entry) whyStale() string {
	switch e.kind {
	case withheld:
		return fmt.Sprintf("no configuration of %s makes the official provider fail with %s and succeed without it", e.resource, e.leaf)
	case keyless:
		return fmt.Sprintf("%s sent no request without a key to %s", e.resource, e.leaf)
	}
	return fmt.Sprintf("the two agree on %s of %s", e.leaf, e.resource)
}

type list []entry

func readListed(t *testing.T) (listed list) {
	files, _ := filepath.Glob("testdata/*.txt")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for i, line := range strings.Split(string(text), "\n") {
			if strings.TrimSpace(line) == "" || strings.HasPrefix(line, "#") {
				continue
			}
			e, err := parseEntry(fmt.Sprintf("%s:%d", file, i+1), line)
			if err != nil {
				t.Fatal(err)
			}
			listed = append(listed, e)
		}
	}
	return listed
}

// matches lets "*" stand for slashes too.
func matches(pattern, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(pattern, "/", "|"), strings.ReplaceAll(name, "/", "|"))
	return matched
}

// comparison is that of one resource with its lookup, or of a lookup that stands alone.
type comparison struct {
	name                  string
	listed                list
	isResource, hasLookup bool
	started, finished     bool
	ofResource, ofLookup  verdict
	used                  sync.Map // of entries
}

func (l list) comparisonOf(name string) *comparison {
	return &comparison{name: name, listed: slices.DeleteFunc(slices.Clone(l), func(e entry) bool { return !matches(e.resource, name) })}
}

func (c *comparison) ofKind(kind string) list {
	return slices.DeleteFunc(slices.Clone(c.listed), func(e entry) bool { return e.kind != kind })
}

func (c *comparison) use(e entry) { c.used.Store(e, true) }

func (c *comparison) hasUsed(e entry) bool {
	_, used := c.used.Load(e)
	return used
}

func (c *comparison) lower(ofLookup bool, to verdict) {
	if ofLookup {
		c.ofLookup = max(c.ofLookup, to)
	} else {
		c.ofResource = max(c.ofResource, to)
	}
}

func isLookup(step string) bool { return strings.HasSuffix(step, "lookup") }

// judge sets the verdicts, and returns a complaint for each disagreement that is not listed.
func (c *comparison) judge(ours, theirs observations) (complaints []string) {
	found := disagreements(ours, theirs)
	for _, leaf := range slices.Sorted(maps.Keys(found)) {
		best := unlisted
		for _, e := range c.listed {
			if matches(e.leaf, leaf) && kinds[e.kind].verdict != helped {
				best = min(best, kinds[e.kind].verdict)
				c.use(e)
			}
		}
		c.lower(strings.HasPrefix(leaf, "lookup.") || leaf == "error.lookup", best)
		if best == unlisted {
			const advice = "Mend upstream/ or the emulator, or add to testdata (see doc.go): %s KIND %s REASON"
			complaints = append(complaints, fmt.Sprintf("%s, after %s\n"+advice, leaf, found[leaf], c.name, leaf))
		}
	}
	if slices.ContainsFunc(c.ofKind(keyless), c.hasUsed) {
		c.lower(false, helped)
		c.lower(true, helped)
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(theirs)), isLookup) {
		c.lower(true, differs) // no create succeeded, so it was never compared
	}
	c.finished = true
	return complaints
}

// stale returns the entries that nothing needed, though all that they name was compared.
func stale(listed list, comparisons []*comparison) list {
	return slices.DeleteFunc(slices.Clone(listed), func(e entry) bool {
		return slices.ContainsFunc(comparisons, func(c *comparison) bool { return matches(e.resource, c.name) && (!c.finished || c.hasUsed(e)) })
	})
}

func listOf(t *testing.T, lines ...string) (listed list) {
	for _, line := range lines {
		e, err := parseEntry(line, line+" Some reason.")
		if err != nil {
			t.Fatal(err)
		}
		listed = append(listed, e)
	}
	return listed
}

func TestEachEntryNamesAResource(t *testing.T) {
	known := names()
	for _, e := range readListed(t) {
		if !slices.ContainsFunc(known, func(name string) bool { return matches(e.resource, name) }) {
			t.Errorf("%s: there is no %s", e.place, e.resource)
		}
	}
}

func TestVagueEntriesAreRefused(t *testing.T) {
	for _, line := range []string{
		"a fix error.create", "a fix state.*", "a withheld input.*", "a withheld state.b", "a keyless route./*", "a odd state.b",
	} {
		if _, err := parseEntry("", line+" Some reason."); err == nil {
			t.Errorf("%q was accepted", line)
		}
	}
}

func TestUnlistedDisagreementsAndStaleEntriesAreFound(t *testing.T) {
	listed := listOf(t, "a fix state.x", "a fix state.y", "a* unread state.z", "* fix state.y")
	a, notRun := listed.comparisonOf("a"), listed.comparisonOf("b")
	complaints := a.judge(observations{"create": {"state.w": {"1"}, "state.x": {"1"}}}, observations{"create": {}})
	if len(complaints) != 1 || !strings.Contains(complaints[0], "state.w") || a.ofResource != unlisted {
		t.Errorf("got the verdict %d and %q", a.ofResource, complaints)
	}
	if got := stale(listed, []*comparison{a, notRun}); !slices.Equal(got, listed[1:3]) {
		t.Errorf("got the stale entries %v", got)
	}
}
