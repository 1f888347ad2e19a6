package switchtest_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

var oldPython = flag.String("python", "", "an interpreter that has pulumi-harness 0.16.0")

func stackForOldSDK(t *testing.T) *enginetest.Stack {
	if *oldPython == "" {
		t.Skip("run `make test-switch`")
	}
	t.Parallel()
	s := enginetest.New(t, "")
	installAs(s, "0.16.0")
	return s
}

// askedVersions lists the plugin's version for each provider in state.
func askedVersions(s *enginetest.Stack) (versions []any) {
	for _, resource := range s.Resources() {
		if resource.Type == "pulumi:providers:harness" {
			versions = append(versions, resource.Inputs["version"])
		}
	}
	return versions
}

func TestOldSDKInPython(t *testing.T) {
	s, program := stackForOldSDK(t), enginetest.Path("examples/python")
	s.Run("config", "set", "--secret", "githubToken", "planted")
	s.UpPython(program, *oldPython)
	require.Equal(t, []any{"0.16.0"}, askedVersions(s))
	_, found := s.Emulator.Object("pipeline", "default", "web", "build")
	require.True(t, found)
	assert.NotContains(t, s.Export(), "planted")
	s.Refresh("--expect-no-changes")

	before := len(s.Emulator.Requests())
	s.Env["PYTHONPATH"] = enginetest.Path("sdk/python")
	s.UpPython(program, enginetest.Path(".cache/venv/bin/python"))
	require.NotContains(t, askedVersions(s), "0.16.0")
	requireNoWrite(t, s.Emulator.Requests()[before:])
	destroy(t, s)
}

func TestOldSDKInGo(t *testing.T) {
	s, dir := stackForOldSDK(t), t.TempDir()
	for name, source := range map[string]string{
		"go.mod": enginetest.Path("examples/go/go.mod"), "go.sum": enginetest.Path("examples/go/go.sum"), "main.go": "testdata/lookup.go",
	} {
		text, err := os.ReadFile(source)
		require.NoError(t, err)
		text = bytes.ReplaceAll(text, []byte("../../sdk"), []byte(enginetest.Path("sdk")))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o600))
	}
	s.UpGo(dir)
	requireOursRan(t, s)
}
