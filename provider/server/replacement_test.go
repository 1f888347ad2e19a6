package server

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

func TestAnImportedWorkspaceIsNotReplacedForItsTemplate(t *testing.T) {
	template := func(id string) []any { return []any{lifecycle.Doc{"template_id": id, "version": "v1"}} }
	m := makeExample(t, "platform_workspace", lifecycle.Doc{"associated_template": template("standard")})
	m.reimport()
	require.NoError(t, m.apply(nil))
	m.requireSettled()
	require.ErrorIs(t, m.apply(map[string]any{"associatedTemplate": map[string]any{"templateId": "other"}}), errReplaces,
		"a later change is the program's own")
}

func TestAWorkspaceGainsATemplateInPlace(t *testing.T) {
	for name, template := range map[string]map[string]any{
		"a version": {"templateId": "standard", "version": "v1"}, "no version": {"templateId": "standard"},
	} {
		t.Run(name, func(t *testing.T) {
			m := makeExample(t, "platform_workspace", nil)
			require.NoError(t, m.apply(map[string]any{"associatedTemplate": template}))
			require.Equal(t, "standard", lifecycle.Only(t, m.Emulator, "workspace_template").ID)
			m.requireSettled()
		})
	}
}

func TestWhatAnImportCannotReadIsTakenOnTrust(t *testing.T) {
	m := makeExample(t, "chaos_hub_v2", lifecycle.Doc{"connector_ref": "org.github"})
	m.reimport()
	require.NoError(t, m.apply(nil))
	require.Contains(t, fmt.Sprint(m.warnings()), "Harness does not return `connectorRef`")
	m.requireSettled()
}

func TestADelegateTokenIsNotRevokedForANameThatStaysTaken(t *testing.T) {
	m := makeExample(t, "platform_delegatetoken", lifecycle.Doc{"revoke_after": 1_900_000_000_000})
	require.ErrorContains(t, m.apply(map[string]any{"revokeAfter": 1_950_000_000_000}), "Give the new token another name")
	require.ErrorIs(t, m.apply(map[string]any{"name": "another"}), errReplaces)
}

func TestAFileThatGoesAfterThePreviewStopsTheDelete(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	require.NoError(t, os.WriteFile(path, []byte("content"), 0o600))
	m := makeExample(t, "platform_secret_file", lifecycle.Doc{"file_path": path})
	_, err := m.checkInputs(testState{}, m.inputs) // as Pulumi checks a replacement
	require.NoError(t, err)
	require.NoError(t, os.Remove(path))
	require.ErrorContains(t, m.destroy(m.state), "could not be made again")
	lifecycle.Only(t, m.Emulator, "secret")
}
