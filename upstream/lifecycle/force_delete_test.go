package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestAConnectorIsDeletedByForceOnlyWhenAsked(t *testing.T) {
	const name = "harness_platform_connector_helm"
	s := NewStack(t, emulator.Options{})
	config := s.Prepare(t, name)
	for force, want := range map[bool]string{true: "true", false: ""} {
		config["force_delete"] = force
		state, err := s.Create(name, config)
		require.NoError(t, err)
		start := len(s.Emulator.Requests())
		_, err = s.Delete(state)
		require.NoError(t, err)
		sent := s.Emulator.Requests()[start]
		require.Equal(t, "DELETE", sent.Method)
		require.Equal(t, want, sent.Query.Get("forceDelete"))
	}
}
