//go:build unix

package child

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASilentProgramIsGivenUpOn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "silent")
	require.NoError(t, os.WriteFile(path, []byte("#!/bin/sh\nsleep 3600\n"), 0o700))
	c, err := New(path, nil)
	require.NoError(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	assert.ErrorIs(t, c.Start(ctx), context.DeadlineExceeded)

	defer func(limit time.Duration) { startLimit = limit }(startLimit)
	startLimit = 50 * time.Millisecond
	assert.ErrorContains(t, c.Start(t.Context()), "is not a Terraform provider")
}

func TestTailKeepsTheEndOrTheCauseOfACrash(t *testing.T) {
	var output tail
	numbered := func(word string) {
		for i := range 3 * tailLines {
			_, _ = fmt.Fprintf(&output, "%s %d.\n", word, i)
		}
	}
	numbered("line")
	_, _ = fmt.Fprint(&output, "[DEBUG] a request\n", `{"@level":"trace"}`+"\n", strings.Repeat("x", 2*maxLine))
	_, _ = fmt.Fprint(&output, "\n")
	assert.True(t, strings.HasSuffix(output.report(), "line 59.\n  (a long line is left out)"), output.report())
	assert.NotContains(t, output.report(), "line 1.")

	_, _ = fmt.Fprint(&output, "panic: the cause\n")
	numbered("frame")
	assert.Contains(t, output.report(), "output:\n  panic: the cause\n  frame 0.")
	assert.NotContains(t, output.report(), "frame 59.")
}
