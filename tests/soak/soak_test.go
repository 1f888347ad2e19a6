package soak

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

var (
	resources = flag.Int("resources", 45, "how many resources a stack has, besides its organization")
	firstSeed = flag.Int("first-seed", 1, "the first seed")
	seeds     = flag.Int("seeds", 1, "how many seeds to run")
)

func TestSoak(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			projects := *resources / len(kinds)
			first, changed := program(projects, nil), program(projects, random(t.Name()))
			s := &soak{T: t, Stack: enginetest.New(t, first)}
			s.Env["HARNESS_RETRY_WAIT_SECONDS"] = "0.005"
			// A file backend would write the whole state after each step.
			s.Env["PULUMI_SKIP_CHECKPOINTS"] = "true"

			// Were the look after a lost reply refused too, the provider could only ask for an import.
			writes := func(r emulator.Request) bool { return r.Method != http.MethodGet }
			s.converge("up", writes, marksIn(first))
			s.SetProgram(changed)
			s.converge("up", writes, marksIn(changed))
			s.deleteElsewhere()
			s.converge("refresh", func(emulator.Request) bool { return true }, s.withoutDeleted(marksIn(changed)))
			s.converge("destroy", writes, nil)

			require.Empty(t, s.Emulator.UnknownRoutes())
			require.Positive(t, s.Emulator.FaultsFired())
			t.Logf("%d runs, %d requests, %d faulted", s.runs, len(s.Emulator.Requests()), s.Emulator.FaultsFired())
		})
	}
}

type soak struct {
	*testing.T
	*enginetest.Stack
	runs    int
	deleted []string // the marks of what was deleted behind the stack's back
}

// converge runs a command under all faults and, if a refusal fails it, again under the passing ones.
// State and server must agree after each run, and in the end hold just what is wanted.
func (s *soak) converge(command string, refusable func(emulator.Request) bool, want []string) {
	s.Helper()
	args := []string{command, "--yes", "--skip-preview"}
	if command != "refresh" {
		args = append(args, "--continue-on-error")
	}
	for ; ; refusable = nil {
		s.runs++
		injectFaults(s.Emulator, fmt.Sprint(s.Name(), s.runs), refusable)
		output, err := s.Command(args...).CombinedOutput()
		_, diagnostics, _ := strings.Cut(string(output), "Diagnostics:")
		run := fmt.Sprintf("run %d (%s, %v):%s", s.runs, command, err, diagnostics)
		require.NotContains(s, diagnostics, "please report it")

		tracked, held := s.tracked(), s.held()
		if err != nil {
			tracked = s.withoutDeleted(tracked)
		}
		s.requireSame(held, tracked, "the server and state", run)
		if err == nil {
			s.requireSame(held, want, "the server and the program", run)
			return
		}
		require.NotNil(s, refusable, "passing faults alone failed %s", run)
	}
}

func (s *soak) requireSame(first, second []string, which, run string) {
	s.Helper()
	surplus := map[string]int{}
	for sign, marks := range map[int][]string{1: first, -1: second} {
		for _, mark := range marks {
			if surplus[mark] += sign; surplus[mark] == 0 {
				delete(surplus, mark)
			}
		}
	}
	require.Empty(s, surplus, "%s differ (+ is only in the first) after %s", which, run)
}

var mark = regexp.MustCompile(`mark_\w+`)

func marksIn(text string) []string { return mark.FindAllString(text, -1) }

// markOf names an object and its revision. Fields that disagree on them give a mark that matches nothing.
func (s *soak) markOf(object map[string]any) string {
	text, err := json.Marshal(object)
	require.NoError(s, err)
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(marksIn(string(text))))), "+")
}

// tracked reads the export itself, because a replaced resource that waits for its delete shares a name with the new one.
func (s *soak) tracked() (marks []string) {
	var state struct {
		Deployment struct{ Resources []enginetest.Resource }
	}
	require.NoError(s, json.Unmarshal([]byte(s.Stack.Run("stack", "export", "--show-secrets")), &state))
	for _, resource := range state.Deployment.Resources {
		if strings.HasPrefix(resource.Type, "harness:") {
			marks = append(marks, s.markOf(resource.Outputs))
		}
	}
	return marks
}

func (s *soak) held() (marks []string) {
	for _, object := range s.Emulator.Objects() {
		marks = append(marks, s.markOf(object.Data))
	}
	return marks
}

// deleteElsewhere gives the refresh something to find.
func (s *soak) deleteElsewhere() {
	for _, object := range s.Emulator.Objects() {
		if object.Kind == "service" || object.Kind == "input_set" {
			s.Emulator.Remove(object)
			s.deleted = append(s.deleted, s.markOf(object.Data))
		}
	}
}

func (s *soak) withoutDeleted(marks []string) []string {
	return slices.DeleteFunc(marks, func(mark string) bool { return slices.Contains(s.deleted, mark) })
}
