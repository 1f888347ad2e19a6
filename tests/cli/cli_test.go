// Package cli tests the plugin through the real Pulumi CLI, on an emulator. This file holds what the tests share.
package cli

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/provider/official"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

const organization = `
resources:
  acme:
    type: harness:platform:Organization
    properties: {identifier: acme}
`

// entry writes one resource of a program, with its options.
func entry(name, kind, properties string, options ...string) string {
	return fmt.Sprintf("  %s: {type: 'harness:%s', properties: {%s}, options: {%s}}\n", name, kind, properties, strings.Join(options, ", "))
}

var project = organization + entry("web", "platform:Project", `identifier: web, orgId: "${acme.id}", tags: ["url:https://x:1"]`)

func impatient(t *testing.T, program string) *enginetest.Stack {
	s := enginetest.New(t, program)
	s.Env["HARNESS_RETRY_WAIT_SECONDS"], s.Env["PULUMI_SKIP_CHECKPOINTS"] = "0.005", "true"
	return s
}

// request matches a method, with a text in the path or the body.
func request(method, text string) func(emulator.Request) bool {
	return func(r emulator.Request) bool {
		return r.Method == method && (strings.Contains(r.Path, text) || bytes.Contains(r.Body, []byte(text)))
	}
}

// requireOnce counts in the summary, because the progress display repeats every message.
func requireOnce(t *testing.T, output, text string) {
	t.Helper()
	_, summary, _ := strings.Cut(output, "Diagnostics:")
	require.Equal(t, 1, strings.Count(summary, text), "%q in:\n%s", text, output)
}

// writes lists the methods of the requests that changed something, from a position in the emulator's log on.
func writes(s *enginetest.Stack, from int) (methods []string) {
	for _, request := range s.Emulator.Requests()[from:] {
		if request.Write {
			methods = append(methods, request.Method)
		}
	}
	return methods
}

// standIn returns a script that runs $OFFICIAL, or else our own Terraform provider, and counts its starts in a file.
func standIn(t *testing.T) (script string, starts func() int) {
	binary := os.Getenv("OFFICIAL")
	if binary == "" {
		output, err := exec.Command("make", "-C", enginetest.Root(), "bin/terraform-provider-harness").CombinedOutput()
		require.NoError(t, err, "%s", output)
		binary = enginetest.Bin("terraform-provider-harness")
	}
	script = filepath.Join(t.TempDir(), "release")
	require.NoError(t, os.WriteFile(script, []byte("#!/bin/sh\necho >>\"$0.starts\"\nexec '"+binary+"'\n"), 0o700))
	return script, func() int {
		text, _ := os.ReadFile(script + ".starts")
		return len(text)
	}
}

func urnOf(token, name string) string { return "urn:pulumi:test::test::" + token + "::" + name }

// A modeStack runs in one of the two modes, and has a temporary folder of its own.
type modeStack struct {
	*enginetest.Stack
	t *testing.T
}

// inBothModes runs a test with our own implementation, and through an official binary.
func inBothModes(t *testing.T, test func(t *testing.T, s modeStack)) {
	t.Parallel()
	for _, mode := range []string{"own", "official"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			s := modeStack{impatient(t, ""), t}
			if mode == "official" {
				s.Env[official.EnvVar], _ = standIn(t)
			}
			s.Env["TMPDIR"] = t.TempDir()
			test(t, s)
			left, err := os.ReadDir(s.Env["TMPDIR"])
			require.NoError(t, err)
			for _, file := range left {
				require.NotContains(t, file.Name(), "pulumi-harness-run", "a ledger was left behind")
			}
		})
	}
}

// ownWords is false through a binary, whose errors come before our advice and may have advice of their own.
func (s modeStack) ownWords() bool { return s.Env[official.EnvVar] == "" }

func (s modeStack) declare(entries ...string) {
	s.SetProgram("resources:\n" + strings.Join(entries, ""))
}

func (s modeStack) failUp(flags ...string) string {
	s.t.Helper()
	return s.Fail(append([]string{"up", "--yes", "--skip-preview"}, flags...)...)
}

func (s modeStack) requireHeld(ids ...string) {
	s.t.Helper()
	var present []string
	for _, object := range s.Emulator.Objects() {
		present = append(present, object.ID)
	}
	require.ElementsMatch(s.t, ids, present)
}
