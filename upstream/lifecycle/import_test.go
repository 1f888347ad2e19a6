package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/upstream"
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
