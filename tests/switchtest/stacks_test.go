// Package switchtest_test checks that stacks and programs made with pulumi-harness, Terraform or an earlier release keep working.
package switchtest_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

const (
	plugin      = "pulumi-resource-harness"
	keyVariable = "HARNESS_PLATFORM_API_KEY"
)

// open loads a folder of testdata: a program, and the state and the emulator's data that the plugin of that version left.
// 0.16.0 is pulumi-harness. They stand for users' stacks, so they are never made anew.
func open(t *testing.T, fixture string) *enginetest.Stack {
	files := t.TempDir()
	require.NoError(t, os.CopyFS(files, os.DirFS(filepath.Join("testdata", fixture))))
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(files, name))
		require.NoError(t, err)
		return string(text)
	}
	s := enginetest.NewOn(t, read("program.yaml"), emulator.Options{Strict: true, DataFile: filepath.Join(files, "emulator.json")})
	s.Env["PULUMI_SKIP_CHECKPOINTS"] = "true" // else the whole state is written twice for each resource
	s.Env["GOGC"] = "400"
	s.SetState(read("stack.json"))
	require.NotEmpty(t, s.Emulator.Objects())
	return s
}

// installAs is the step that docs/switching.md gives for a machine.
func installAs(s *enginetest.Stack, version string) {
	s.Run("plugin", "install", "resource", "harness", version, "--file", enginetest.Bin(plugin), "--reinstall")
}

// requireNoChange previews. A provider may change, as it does with the version or the key.
func requireNoChange(t *testing.T, s *enginetest.Stack) {
	t.Helper()
	output, err := s.Command("preview", "--json", "--show-sames").Output()
	require.NoError(t, err, "%s", output)
	var preview struct {
		Steps []struct {
			Op, URN     string
			DiffReasons []string
		}
	}
	require.NoError(t, json.Unmarshal(output, &preview))
	var resources int
	for _, step := range preview.Steps {
		if strings.Contains(step.URN, "::harness:") {
			resources++
			assert.Equal(t, "same", step.Op, "%s %v", step.URN, step.DiffReasons)
		}
	}
	require.GreaterOrEqual(t, resources, 30)
}

func requireNoWrite(t *testing.T, requests []emulator.Request) {
	t.Helper()
	for _, request := range requests {
		require.False(t, request.Write, "%s %s", request.Method, request.Path)
	}
}

// requireOursRan goes by the User-Agent: pulumi-harness sends that of the Terraform provider which it wraps.
func requireOursRan(t *testing.T, s *enginetest.Stack) {
	t.Helper()
	require.NotEmpty(t, s.Emulator.Requests())
	for _, request := range s.Emulator.Requests() {
		require.Equal(t, "pulumi-harness", request.Header.Get("User-Agent"))
	}
}

func destroy(t *testing.T, s *enginetest.Stack) {
	t.Helper()
	s.Destroy()
	assert.Empty(t, s.Emulator.Objects())
	assert.Empty(t, s.Emulator.UnknownRoutes())
	requireOursRan(t, s)
}

func TestStoredStacks(t *testing.T) {
	t.Parallel()
	fixtures, err := filepath.Glob("testdata/*/stack.json")
	require.NoError(t, err)
	require.NotEmpty(t, fixtures)
	for _, file := range fixtures {
		version := filepath.Base(filepath.Dir(file))
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			s := open(t, version)
			installAs(s, version)
			requireNoChange(t, s)
			s.Refresh()
			requireNoChange(t, s)

			foreign, rotated := "pat.other.token.secret", "pat."+emulator.AccountID+".token.rotated"
			refused := func(command string) {
				before := len(s.Emulator.Requests())
				s.Env[keyVariable] = foreign
				assert.Regexp(t, `belongs to account "?other`, s.Fail(command, "--yes", "--skip-preview"))
				require.Len(t, s.Emulator.Requests(), before)
				s.Env[keyVariable] = rotated
			}
			refused("up")
			s.Up()
			requireNoWrite(t, s.Emulator.Requests())
			delete(s.Env, "HARNESS_ACCOUNT_ID") // the state knows the account now
			refused("refresh")
			destroy(t, s)
		})
	}
}

// Both steps of docs/switching.md must win over a pulumi-harness that is installed already, and need no `pulumi up` first.
func TestSelectingOursForOldState(t *testing.T) {
	t.Parallel()
	for name, selectOurs := range map[string]func(s *enginetest.Stack){
		"machine": func(s *enginetest.Stack) { installAs(s, "0.16.0") },
		"project": func(s *enginetest.Stack) {
			s.SetProgram("plugins: {providers: [{name: harness, path: " + filepath.Dir(enginetest.Bin(plugin)) + "}]}")
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := open(t, "0.16.0")
			other := filepath.Join(t.TempDir(), plugin)
			require.NoError(t, os.WriteFile(other, []byte("#!/bin/sh\necho the other plugin ran >&2\nexit 1\n"), 0o700))
			s.Run("plugin", "install", "resource", "harness", "0.16.0", "--file", other)
			require.Contains(t, s.Fail("refresh", "--yes", "--skip-preview"), "the other plugin ran", "ours is installed, as a later version")

			selectOurs(s)
			s.Refresh("--target", "**::acme")
			requireOursRan(t, s)
			destroy(t, s)
		})
	}
}
