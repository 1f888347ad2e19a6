package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/provider/sdkgen"
)

const repository = "../../.."

var generated = sync.OnceValues(func() ([]byte, error) { return generateSchema(filepath.Join(repository, examplesPath)) })

func TestCommittedFilesAreWhatGenerationWrites(t *testing.T) {
	schema, err := generated()
	require.NoError(t, err)
	committed, err := os.ReadFile(filepath.Join(repository, schemaPath))
	require.NoError(t, err)
	require.True(t, string(committed) == string(schema), "%s is out of date: run `make generate`", schemaPath)

	for _, language := range []string{"nodejs", "python", "go"} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			files, err := sdkgen.Generate(language, schema)
			require.NoError(t, err)
			differing, err := files.Diff(filepath.Join(repository, "sdk", language))
			require.NoError(t, err)
			assert.Empty(t, differing[:min(len(differing), 10)], "%d files are out of date: run `make generate`", len(differing))
		})
	}
}

func TestMistakesNameTheRemedy(t *testing.T) {
	out := t.TempDir()
	run := func(args string) error {
		c := command()
		c.SetArgs(append(strings.Fields(args), "--out", out))
		c.SetErr(io.Discard)
		return c.Execute()
	}
	assert.ErrorContains(t, run("schema"), "run this in the repository's root")
	assert.ErrorContains(t, run("sdk go"), "run `pulumi-tfgen-harness schema` first")
	require.NoError(t, sdkgen.WriteFile(filepath.Join(out, schemaPath), []byte("{}")))
	assert.ErrorContains(t, run("sdk rust"), "choose from dotnet, go, java, nodejs, python")
	assert.NoDirExists(t, filepath.Join(out, "sdk"))
}
