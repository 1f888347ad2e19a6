package lifecycle

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestFirstGenApplicationGetsItsTagsAfterALostReply(t *testing.T) {
	t.Parallel()
	s := NewStack(t, emulator.Options{})
	s.Emulator.Inject(emulator.Fault{Times: 1, AfterWrite: true, Reset: true, Match: func(r emulator.Request) bool {
		return strings.Contains(string(r.Body), "createApplication")
	}})
	state, err := s.Create("harness_application", Doc{"name": "shop", "tags": []any{"team:web"}})
	require.NoError(t, err)
	require.Equal(t, 1, s.Emulator.FaultsFired())

	state, err = s.Refresh(state)
	require.NoError(t, err)
	require.Equal(t, []any{"team:web"}, state.Values["tags"])
}
