package lifecycle

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// A list that needs to know anything of the object itself is a Search.
func TestAListNeedsOnlyTheScopeAndTheParents(t *testing.T) {
	eachResource(t, func(t *testing.T, r *engine.Resource) {
		s := NewStack(t, emulator.Options{})
		state := s.ApplyExample(t, r.Name)
		list := func(where Doc) ([]Doc, []string, error) {
			start := len(s.Emulator.Requests())
			docs, err := r.List(t.Context(), s.provider.Meta().(*engine.Session), where)
			var sent []string
			for _, request := range s.Emulator.Requests()[start:] {
				sent = append(sent, request.Path+"?"+request.Query.Encode()+string(request.Body))
			}
			return docs, sent, err
		}
		// The first list fills what a provider remembers, such as a project's workspace.
		if _, _, err := list(state.Values); errors.Is(err, errors.ErrUnsupported) {
			return
		}
		all, sentWithAll, err := list(state.Values)
		require.NoError(t, err)
		require.NotEmpty(t, all)

		where, parents := Doc{}, strings.Fields(strings.Join(slices.Collect(maps.Values(r.Address.Parents)), " "))
		for path, kinds := range r.References() {
			if kinds[0] == engine.OrganizationKind || kinds[0] == engine.ProjectKind {
				parents = append(parents, path)
			}
		}
		for _, path := range append(parents, r.Address.ScopeIn) {
			if value := tree.At(state.Values, path); path != "" && value != nil {
				tree.Put(where, path, value)
			}
		}
		docs, sent, err := list(where)
		require.NoError(t, err)
		require.Equal(t, sentWithAll, sent)
		require.Len(t, docs, len(all))
	})
}
