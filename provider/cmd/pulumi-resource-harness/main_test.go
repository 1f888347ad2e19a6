package main

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestImportsGoOneWay(t *testing.T) {
	for folder, barred := range map[string]string{
		".":     `pulumi-harness/(provider/schemagen|provider/sdkgen|tests|emulator)`,
		"../..": `pulumi-harness/provider/server`,
	} {
		linked, err := exec.Command("go", "list", "-deps", folder).Output()
		require.NoError(t, err)
		require.Contains(t, string(linked), "pulumi-harness/upstream")
		require.NotRegexp(t, barred, string(linked))
	}
}
