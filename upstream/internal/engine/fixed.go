package engine

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Fixed marks a text that Harness does not change in place, where a replacement would lose too much to be planned unasked.
// A preview that changes it warns, and says what a replacement loses. Of a YAML document, only the given keys are fixed.
func (f *Field) Fixed(loses string, yamlKeys ...string) *Field {
	f.replacementLoses, f.fixedKeys = loses, yamlKeys
	return f.with(isFixed)
}

func (r *Resource) warnOfFixed(ctx context.Context, d *schema.ResourceDiff, meta any) {
	session, configured := meta.(*Session)
	if !configured || d.Id() == "" || len(r.PathsWith(isFixed)) == 0 || r.plansReplacement(d) {
		return
	}
	config, state := valuesOf(d.GetRawConfig()), valuesOf(d.GetRawState())
	for _, path := range r.PathsWith(isFixed) {
		f := r.Declared().At(path)
		compare := func(what, held, wanted string) {
			if held != "" && wanted != "" && !f.equal(held, wanted) {
				session.Client.Warn(ctx, fmt.Sprintf("%s goes from %q to %q, a change that Harness does not make in place. "+
					"To make it, replace the resource, deleting it first. That loses %s.", what, held, wanted, f.replacementLoses))
			}
		}
		held := tree.Text(state, path)
		wanted, _ := tree.At(config, path).(string)
		if held == wanted {
			continue
		}
		for _, key := range f.fixedKeys {
			compare(key+" in `"+path+"`", yamlText(held, key), yamlText(wanted, key))
		}
		if f.fixedKeys == nil {
			compare("`"+path+"`", held, wanted)
		}
	}
}
