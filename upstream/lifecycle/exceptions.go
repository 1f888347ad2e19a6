package lifecycle

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

// Exceptions maps each resource in the table under a heading of docs/reliability.md to the reason given.
func Exceptions(heading string) map[string]string {
	_, section, _ := strings.Cut(string(must(os.ReadFile(filepath.Join(docsFolder(), "..", "..", "docs", "reliability.md")))), "### "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	listed := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`.*`) \\| (.+) \\|$").FindAllStringSubmatch(section, -1) {
		for name := range strings.SplitSeq(row[1], ", ") {
			listed["harness_"+strings.Trim(name, "`")] = row[2]
		}
	}
	return listed
}
