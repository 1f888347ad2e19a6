package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestAnImportIDMayLeaveItsScopeEmpty(t *testing.T) {
	for _, c := range []struct {
		name, id string
		want     Doc // nil if it is refused
	}{
		{"secret_text", "//key", Doc{"identifier": "key"}},
		{"secret_text", "/key", Doc{"identifier": "key"}},
		{"secret_text", "acme//key", Doc{"org_id": "acme", "identifier": "key"}},
		{"gitx_webhook", "hook//", Doc{"identifier": "hook"}},
		{"gitx_webhook", "hook/acme/", Doc{"org_id": "acme", "identifier": "hook"}},
		{"secret_text", "/web/key", nil},
		{"secret_text", "acme/web/", nil},
		{"pipeline", "acme//ship", nil},
	} {
		_, values, matched := upstream.Find("harness_platform_" + c.name).ReadImportID(c.id)
		if require.Equal(t, c.want != nil, matched, c.id); matched {
			require.Equal(t, c.want, values, c.id)
		}
	}
}

func TestFalseAndZeroAreInState(t *testing.T) {
	f := newExample(t, "platform_connector_vault")
	f.config["renewal_interval_minutes"] = 0
	created := f.converge(State{}, nil)
	imported := f.must(f.Import(created.Type, "acme/web/vault"))
	for _, state := range []State{created, imported} {
		require.Subset(t, state.Values, Doc{"read_only": false, "is_read_only": false, "use_vault_agent": false, "renewal_interval_minutes": 0})
		require.Nil(t, state.Values["description"], "a text that is not set stays so")
	}

	// The program still does not manage it.
	vault := f.stored("connector", "vault")
	tree.Put(vault.Data, "spec.readOnly", true)
	f.Emulator.Put(vault)
	f.apply(created, Doc{"name": "Renamed"})
	require.Equal(t, true, tree.At(f.stored("connector", "vault").Data, "spec.readOnly"))
}
