package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestADuplicateIsAdvisedToMoveBeforeItImports(t *testing.T) {
	for _, name := range []string{"harness_platform_project", "harness_platform_iacm_default_pipeline", "harness_platform_user"} {
		s := NewStack(t, StoppedClock())
		s.ApplyExample(t, name)
		_, err := s.Create(name, s.Example.Config)
		require.Error(t, err)
		require.Regexp(t, "add a `moved` block. Otherwise, .* import it as", err.Error())
	}
}
