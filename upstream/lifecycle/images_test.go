package lifecycle

import (
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestImageOverrideShowsInLookupUntilDeleted(t *testing.T) {
	for kind, sample := range map[string][2]string{
		"ci": {"liteEngineTag", "harness/ci-lite-engine:"}, "iacm": {"iacmAwsCdk", "plugins/harness_aws_cdk:"},
		"idp": {"registerCatalog", "harness/registercatalog:"},
	} {
		field, usual := sample[0], sample[1]
		f := newExample(t, "platform_default_images")
		image := func(list string) string {
			return tree.Text(f.lookup(f.Example.Type, Doc{"kind": kind, "type": list}), "images."+field)
		}
		state := f.apply(State{}, Doc{"kind": kind, "field": field, "value": "mirror/step:2"})
		if state.ID() != kind+"/K8/"+field || image("customer") != "mirror/step:2" || !strings.HasPrefix(image("default"), usual) {
			t.Errorf("%s: the account uses %q, and the default is %q", state.ID(), image("customer"), image("default"))
		}
		f.must(f.Delete(state))
		assert.Equal(t, image("default"), image("customer"))
	}
}

// wantTurns creates resources at once, and wants no two of the requests that hold a text to be under way together.
// Each is held for a moment so that another could join it. A slow machine can only hide a fault.
func (f fixture) wantTurns(text, typeName string, configs ...Doc) {
	var underWay, seen atomic.Int32
	f.Emulator.Inject(emulator.Fault{Match: func(r emulator.Request) bool {
		if strings.Contains(r.Path+string(r.Body), text) {
			seen.Add(1)
			assert.EqualValues(f.t, 1, underWay.Add(1), "writes overlap")
			time.Sleep(50 * time.Millisecond)
			underWay.Add(-1)
		}
		return false
	}})
	var creates sync.WaitGroup
	for _, config := range configs {
		creates.Go(func() {
			_, err := f.Create(typeName, config)
			assert.NoError(f.t, err)
		})
	}
	creates.Wait()
	assert.EqualValues(f.t, len(configs), seen.Load())
}

func TestImageOverridesTakeTurns(t *testing.T) {
	newParallelFixture(t).wantTurns("update-config", "harness_platform_default_images",
		Doc{"kind": "ci", "field": "addonTag", "value": "mirror/addon:2"},
		Doc{"kind": "ci", "field": "gitCloneTag", "value": "mirror/git:2", "infra_type": "VM"})
}
