package sdkgen

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWriteRemovesStaleFilesAndKeepsBuildProducts(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "sdk")
	kept := []string{"node_modules/x/index.js", "bin/index.js", "a/__pycache__/b.pyc", "x.egg-info/PKG-INFO", "x-1.0.0.tgz"}
	old := Files{"a/same": []byte("1"), "a/edited": []byte("1"), "gone/deep/file": nil, "a/bin/file": nil}
	for _, name := range kept {
		old[name] = nil
	}
	require.NoError(t, old.Write(dir))

	files := Files{"a/same": []byte("1"), "a/edited": []byte("2"), "empty": nil}
	differing, err := files.Diff(dir)
	require.NoError(t, err)
	assert.Equal(t, []string{"a/bin/file", "a/edited", "empty", "gone/deep/file"}, differing)

	require.NoError(t, files.Write(dir))
	differing, err = files.Diff(dir)
	require.NoError(t, err)
	assert.Empty(t, differing)
	assert.NoDirExists(t, filepath.Join(dir, "gone"))
	for _, name := range kept {
		assert.FileExists(t, filepath.Join(dir, name))
	}
}

func TestReplaceFailsWhenTheGeneratorHasChanged(t *testing.T) {
	assert.ErrorContains(t, Files{"a.py": []byte("new")}.replace("a.py", "old", ""), `a.py no longer holds "old"`)
}
