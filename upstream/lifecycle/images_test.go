package lifecycle

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestImageOverrideShowsInLookupUntilDeleted(t *testing.T) {
	for kind, field := range map[string]string{"ci": "liteEngineTag", "iacm": "iacmAwsCdk", "idp": "registerCatalog"} {
		f := newExample(t, "platform_default_images")
		image := func(list string) string {
			return tree.Text(f.lookup(f.Example.Type, Doc{"kind": kind, "type": list}), "images."+field)
		}
		state := f.apply(State{}, Doc{"kind": kind, "field": field, "value": "mirror/step:2"})
		if state.ID() != kind+"/K8/"+field || image("customer") != "mirror/step:2" || !strings.HasPrefix(image("default"), "harness/") {
			t.Errorf("%s: the account uses %q, and the default is %q", state.ID(), image("customer"), image("default"))
		}
		f.must(f.Delete(state))
		assert.Equal(t, image("default"), image("customer"))
	}
}
