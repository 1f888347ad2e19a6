package lifecycle

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// A generator may give the source, so it is for Harness to judge such a set.
func TestGitOpsTemplateWithNoSourceOnlyWarns(t *testing.T) {
	t.Parallel()
	const name = "harness_platform_gitops_applicationset"
	s := NewStack(t, StoppedClock())
	config := s.Prepare(t, name)
	delete(tree.Object(tree.At(config, "applicationset.spec.template.spec")), "source")

	warnings, err := s.Validate(name, config)
	require.NoError(t, err)
	require.Contains(t, fmt.Sprint(warnings), "needs `source` or `sources`")
	_, err = s.Create(name, config)
	require.NoError(t, err)
}
