package main

import (
	"os"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/auto/optpreview"
)

// TestInline applies this package's program to the stack in STACK_DIR.
func TestInline(t *testing.T) {
	stack, err := auto.SelectStackInlineSource(t.Context(), "test", "test", program, auto.WorkDir(os.Getenv("STACK_DIR")))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := stack.Up(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := stack.Preview(t.Context(), optpreview.ExpectNoChanges()); err != nil {
		t.Fatal(err)
	}
}
