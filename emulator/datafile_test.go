package emulator

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAStartRemovesWhatAKilledWriteLeft(t *testing.T) {
	folder := t.TempDir()
	options := Options{DataFile: filepath.Join(folder, "data[1].json")}
	start := func() {
		server, err := New(options)
		require.NoError(t, err)
		require.NoError(t, server.Close())
	}
	start()
	whole, err := os.ReadFile(options.DataFile)
	require.NoError(t, err)

	files := []struct {
		name    string
		content []byte
		stays   bool
	}{
		{"data[1].json.1.tmp", nil, false},
		{"data[1].json.22.tmp", whole[:5], false},
		{"data[1].json.333.tmp", whole[:len(whole)/2], false},
		{"data[1].json.4294967295.tmp", whole, false},
		{"data[1].json.2026.tmp", []byte("my notes"), true},
		{"data[1].json.backup.tmp", whole, true},
		{"data[1].json.tmp", whole, true},
		{"data1.json.1.tmp", whole, true},
		{"old-data[1].json.1.tmp", whole, true},
	}
	for _, file := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, file.name), file.content, 0o600))
	}
	start()
	for _, file := range files {
		_, err := os.Stat(filepath.Join(folder, file.name))
		require.Equal(t, file.stays, err == nil, "whether %s stays", file.name)
	}
}
