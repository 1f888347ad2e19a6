package lifecycle

import (
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestImageOverrideShowsInLookupUntilDeleted(t *testing.T) {
	for kind, field := range map[string]string{"ci": "liteEngineTag", "iacm": "iacmAwsCdk", "idp": "registerCatalog"} {
		c := newAccessCase(t, "default_images")
		image := func(list string) string {
			return tree.Text(must(c.Lookup(c.Example.Type, Doc{"kind": kind, "type": list})), "images."+field)
		}
		state := c.apply(State{}, Doc{"kind": kind, "field": field, "value": "mirror/step:2"})
		if state.ID() != kind+"/K8/"+field || image("customer") != "mirror/step:2" || !strings.HasPrefix(image("default"), "harness/") {
			t.Errorf("%s: the account uses %q, and the default is %q", state.ID(), image("customer"), image("default"))
		}
		if must(c.Delete(state)); image("customer") != image("default") {
			t.Errorf("%s: after the delete the account uses %q", kind, image("customer"))
		}
	}
}
