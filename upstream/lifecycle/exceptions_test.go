package lifecycle

import (
	"os"
	"strings"
)

// The exceptions to the promises stand once, in the tables of docs/reliability.md, where users can read them.
var (
	untraceable = Exceptions("Not found again after a lost reply")
	overwrites  = Exceptions("Created over what is there")
	secretIDs   = Exceptions("IDs that are credentials")
)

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
