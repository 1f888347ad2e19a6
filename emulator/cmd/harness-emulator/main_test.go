package main

import (
	"context"
	"io"
	"strings"
	"testing"
)

func TestCommandLine(t *testing.T) {
	stopped, stop := context.WithCancel(t.Context())
	stop()
	for _, c := range []struct{ args, output, failure string }{
		{args: "", output: "export HARNESS_ENDPOINT=http://127.0.0.1:"},
		{args: "", output: "export FME_ADMIN_API_ENDPOINT=http://127.0.0.1:"},
		{args: "--help", output: "-requests-per-minute"},
		{args: "--latency 5", failure: "-latency"},
		{args: "--latency -5s", failure: "negative"},
		{args: "--port 70000", failure: "port"},
		{args: "serve", failure: `unexpected argument "serve"`},
	} {
		var stdout strings.Builder
		err := run(stopped, strings.Fields(c.args), &stdout, io.Discard)
		if !strings.Contains(stdout.String(), c.output) || (err != nil) != (c.failure != "") ||
			err != nil && !strings.Contains(err.Error(), c.failure) {
			t.Errorf("%q: printed %q, failed with %v", c.args, &stdout, err)
		}
	}
}
