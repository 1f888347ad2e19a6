//go:build unix

package official

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func requireEnds(t *testing.T, pid int) {
	require.Eventually(t, func() bool {
		if stat, err := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat"); err == nil {
			return strings.Contains(string(stat), ") Z ") // A container's first process may never reap an orphan.
		}
		return exec.Command("/bin/sh", "-c", "kill -0 "+strconv.Itoa(pid)).Run() != nil
	}, 20*time.Second, 10*time.Millisecond)
}

type outcome struct {
	state shim.InstanceState
	err   error
}

// begin starts a create that blocks in the release, and returns what cancels it and waits for its outcome.
func (s *stack) begin(t *testing.T, name, note string) (cancel func() outcome) {
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan outcome, 1)
	go func() {
		state, err := s.up(ctx, box, nil, object{"name": name, "note": note})
		done <- outcome{state, err}
	}()
	awaitFile(t, filepath.Join(s.server, name))
	return func() outcome {
		stop()
		return <-done
	}
}

func TestCancellingKeepsWhatWasMade(t *testing.T) {
	s := throughRelease(t)
	got := s.begin(t, "a", "wait")()
	require.ErrorContains(t, got.err, "interrupted")
	assert.Equal(t, "a", got.state.ID())
	s.mustUp(t, box, nil, object{"name": "b"})
}

func TestADeafReleaseIsKilled(t *testing.T) {
	s := throughRelease(t)
	pid := releasePID(t, s.server)
	assert.ErrorContains(t, s.begin(t, "a", "deaf")().err, "pulumi import")
	requireEnds(t, pid)
	s.mustUp(t, box, nil, object{"name": "b"})
}

func TestATimeLimitEndsOnlyItsOwnOperation(t *testing.T) {
	s := throughRelease(t)
	cancelOther := s.begin(t, "other", "wait")
	hurried := *s
	hurried.limits.TimeoutOverrides = map[shim.TimeoutKey]time.Duration{shim.TimeoutCreate: 500 * time.Millisecond}
	state, err := hurried.up(t.Context(), box, nil, object{"name": "a", "note": "wait"})
	require.ErrorContains(t, err, "deadline exceeded")
	assert.Equal(t, "a", state.ID())
	assert.ErrorContains(t, cancelOther().err, "interrupted (context canceled)")

	s.limits.TimeoutOverrides = map[shim.TimeoutKey]time.Duration{shim.TimeoutCreate: 2 * time.Hour}
	s.mustUp(t, box, nil, object{"name": "b"})
	assert.Equal(t, "2h0m0s", s.held(t, "b")["limit"])
}

func TestCloseStopsOnlyItsOwnRelease(t *testing.T) {
	first, second := throughRelease(t), throughRelease(t)
	first.Close()
	requireEnds(t, releasePID(t, first.server))
	assert.Equal(t, ourSide, values(t, first.mustUp(t, box, nil, object{"name": "a"}))["maker"])
	assert.Equal(t, theirs, values(t, second.mustUp(t, box, nil, object{"name": "a"}))["maker"])
}

func TestNoReleaseOutlivesAKilledPlugin(t *testing.T) {
	server, scratch := t.TempDir(), filepath.Join(t.TempDir(), "t")
	require.NoError(t, os.Mkdir(scratch, 0o700))
	// Behind a script, the release is a grandchild.
	script := filepath.Join(server, "release.sh")
	require.NoError(t, os.WriteFile(script, []byte("#!/bin/sh\n'"+self(t)+"'\nexit\n"), 0o700))
	plugin := exec.Command(self(t), script)
	plugin.Env = append(os.Environ(), roleVar+"=plugin "+server, "TMPDIR="+scratch)
	require.NoError(t, plugin.Start())
	pid := releasePID(t, server)
	require.NoError(t, plugin.Process.Kill())
	_ = plugin.Wait()
	requireEnds(t, pid)
	left, _ := os.ReadDir(scratch)
	assert.Empty(t, left)
}
