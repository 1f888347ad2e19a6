package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestAnOverrideWarnsThatAnImportLeavesOutItsCluster(t *testing.T) {
	s := NewStack(t, emulator.Options{})
	for _, name := range []string{"harness_platform_overrides", "harness_platform_service_overrides_v2"} {
		warningsOf := func(config Doc) []string {
			config["env_id"], config["type"] = "staging", "CLUSTER_GLOBAL_OVERRIDE"
			warnings, err := s.Validate(name, config)
			require.NoError(t, err)
			return warnings
		}
		require.Empty(t, warningsOf(Doc{"import_from_git": true}))
		require.Empty(t, warningsOf(Doc{"import_from_git": false, "cluster_id": "east"}))
		warnings := warningsOf(Doc{"import_from_git": true, "cluster_id": "east"})
		require.Len(t, warnings, 1)
		require.Contains(t, warnings[0], "`cluster_id` is not sent")
	}
}
