package lifecycle

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

var (
	rewriteGolden = flag.Bool("rewrite-golden", false, "write testdata/golden anew")
	formBoundary  = regexp.MustCompile(`[0-9a-f]{60}`)
)

// TestGoldenRequests pins all that is sent to create, read and delete an example. There is a file for each API family,
// named after the example; an empty one adds another.
func TestGoldenRequests(t *testing.T) {
	files := must(filepath.Glob("../testdata/golden/*.http"))
	require.NotEmpty(t, files)
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".http")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := NewStack(t, StoppedClock())
			config := s.Prepare(t, "harness_"+name)
			before := len(s.Emulator.Requests())
			must(s.Delete(must(s.Refresh(must(s.Create("harness_"+name, config))))))

			var sent strings.Builder
			for _, request := range s.Emulator.Requests()[before:] {
				fmt.Fprintln(&sent, request.Method, strings.TrimSuffix(request.Path+"?"+request.Query.Encode(), "?"))
				for _, header := range []string{"Content-Type", "Harness-Account"} {
					if value := request.Header.Get(header); value != "" {
						fmt.Fprintf(&sent, "%s: %s\n", header, value)
					}
				}
				if len(request.Body) > 0 {
					fmt.Fprintf(&sent, "\n%s\n", request.Body)
				}
				fmt.Fprintln(&sent, "###")
			}
			text := strings.ReplaceAll(formBoundary.ReplaceAllString(sent.String(), "BOUNDARY"), "\r", "")
			if *rewriteGolden {
				require.NoError(t, os.WriteFile(file, []byte(text), 0o644))
			}
			require.Equal(t, string(must(os.ReadFile(file))), text, "if the change is meant, run again with -rewrite-golden")
		})
	}
}
