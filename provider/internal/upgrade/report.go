package upgrade

import (
	"fmt"
	"strings"
)

// Report says what an upgrade does.
type Report struct {
	From, To                      string
	Breaks, Added, Dropped, Notes []string
}

// A pull request's body may have 65,536 characters.
const longestSection = 15000

// Markdown is the report as a pull request's body.
func (r Report) Markdown() string {
	var text strings.Builder
	fmt.Fprintf(&text, "# Follow terraform-provider-harness %s\n\n", r.To)
	if r.From != r.To {
		fmt.Fprintf(&text, "The version was %s. ", r.From)
	}
	fmt.Fprintf(&text, "Added: %d. Breaks: %d. Patches dropped: %d.\n", len(r.Added), len(r.Breaks), len(r.Dropped))
	for _, section := range []struct {
		title string
		items []string
	}{
		{"Breaks existing programs", r.Breaks}, {"Added, for use through the official binary", r.Added},
		{"Patches dropped", r.Dropped}, {"Notes", r.Notes},
	} {
		if len(section.items) > 0 {
			fmt.Fprintf(&text, "\n## %s\n\n", section.title)
		}
		start := text.Len()
		for i, item := range section.items {
			if text.Len()-start > longestSection {
				fmt.Fprintf(&text, "- and %d more\n", len(section.items)-i)
				break
			}
			fmt.Fprintf(&text, "- %s\n", item)
		}
	}
	return text.String()
}
