package lifecycle

import (
	"os"
	"regexp"
	"strings"
)

// The exceptions to the promises stand once, in the tables of docs/reliability.md, where users can read them.
var (
	untraceable = exceptions("Not found again after a lost reply")
	overwrites  = exceptions("Created over what is there")
	secretIDs   = exceptions("IDs that are credentials")
)

// exceptions maps each resource in the table under a heading to the reason given.
func exceptions(heading string) map[string]string {
	_, section, _ := strings.Cut(string(must(os.ReadFile("../../docs/reliability.md"))), "### "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n#")
	listed := map[string]string{}
	for _, row := range regexp.MustCompile("(?m)^\\| (`.*`) \\| (.+) \\|$").FindAllStringSubmatch(section, -1) {
		for name := range strings.SplitSeq(row[1], ", ") {
			listed["harness_"+strings.Trim(name, "`")] = row[2]
		}
	}
	return listed
}

// notCredentials maps a resource and an attribute's name to why that only sounds like a credential.
var notCredentials = func() map[string]string {
	listed := map[string]string{}
	for line := range strings.Lines(string(must(os.ReadFile("../testdata/not-credentials.txt")))) {
		if words := strings.SplitN(line, " ", 3); len(words) == 3 && words[0] != "#" {
			listed[words[0]+" "+words[1]] = words[2]
		}
	}
	return listed
}()
