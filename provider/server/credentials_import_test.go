package server

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// TestAnImportWarnsOfItsCredentials imports each configuration of each resource that holds a credential. A warning must
// name each one that the import reads as an input, and each output that the create gave and the import could not.
func TestAnImportWarnsOfItsCredentials(t *testing.T) {
	for _, r := range upstream.Resources() {
		if !lifecycle.HasCredentials(r.Name) || r.Import == "" {
			continue
		}
		t.Run(strings.TrimPrefix(r.Name, "harness_"), func(t *testing.T) {
			t.Parallel()
			for _, variant := range variantsOf(t, r) {
				importCredentials(t, r, variant.Config)
			}
		})
	}
}

func importCredentials(t *testing.T, r *upstream.Resource, config lifecycle.Doc) {
	stack := stackFor(t, r, config)
	made, err := stack.Create(r.Name, config)
	require.NoError(t, err)
	importID, err := r.ImportID(emulator.AccountID, made.ID(), made.Values)
	require.NoError(t, err)
	p := startPlugin(t, stack, r.Name)
	state := p.must(p.importObject(importID))
	warned := fmt.Sprint(p.warnings())

	returned := false
	for path, value := range leaves(p.send(state.inputs)) {
		if len(textsIn(secretIn(value))) > 0 {
			returned = true
			require.Contains(t, warned, "`"+path+"`")
		}
	}
	require.Equal(t, returned, strings.Contains(warned, "shows it in clear"), warned)

	lost := false
	for attribute, value := range made.Values {
		property := p.entity.Property(attribute)
		read := fmt.Sprint(p.plain(state.outputs).AsMap()[property])
		credentials := lifecycle.Credentials(r.Name, lifecycle.Doc{attribute: value})
		if config[attribute] != nil || attribute == "file_hash" ||
			!slices.ContainsFunc(credentials, func(credential string) bool { return !strings.Contains(read, credential) }) {
			continue
		}
		lost = true
		warning := "`" + property + "` cannot be read"
		require.Contains(t, warned, warning)
		require.NotContains(t, state.outputs, resource.PropertyKey(property))

		p = startPlugin(t, stack, r.Name)
		state = p.must(p.refresh(state))
		require.Contains(t, fmt.Sprint(p.warnings()), warning, "at a refresh")
		require.NotContains(t, state.outputs, resource.PropertyKey(property))

		p = startPlugin(t, stack, r.Name)
		diff, err := p.plan(state, state.inputs)
		require.NoError(t, err)
		require.Equal(t, rpc.DiffResponse_DIFF_NONE, diff.GetChanges())
		require.Contains(t, fmt.Sprint(p.warnings()), warning, "in a run that could use it")
	}
	require.Equal(t, lost, strings.Contains(warned, "cannot be read, because"), warned)
}
