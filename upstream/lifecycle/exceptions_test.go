package lifecycle

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// untraceable lists the resources that cannot be found again, or proved to be ours, when the reply to their create is lost.
var untraceable = map[string]string{}

// overwrites lists the resources whose create sets something that always exists, or that Harness cannot tell from a new one.
var overwrites = map[string]string{}

func TestExceptionsAreDocumented(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(docsFolder(), "..", "..", "docs", "reliability.md"))
	for _, name := range slices.Concat(sortedKeys(untraceable), sortedKeys(overwrites)) {
		if !strings.Contains(string(page), "`"+strings.TrimPrefix(name, "harness_")+"`") {
			t.Errorf("docs/reliability.md does not list %s (%v)", name, err)
		}
	}
}

// notCredentials lists, by resource and attribute name, what only sounds like a credential.
var notCredentials = map[string]string{}
