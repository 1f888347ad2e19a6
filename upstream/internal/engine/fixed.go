package engine

import (
	"context"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Fixed marks an input that Harness does not change in place, where a replacement would lose too much to be planned
// unasked. A preview that changes it warns, and says what a replacement loses.
func (f *Field) Fixed(loses string) *Field {
	f.replacementLoses = loses
	return f.with(isFixed)
}

// FixedAt says where the sibling that holds YAML may state a Fixed input instead.
func (f *Field) FixedAt(sibling, path string) *Field {
	f.statedIn = [2]string{sibling, path}
	return f
}

func (r *Resource) warnOfFixed(ctx context.Context, d *schema.ResourceDiff, meta any) {
	session, configured := meta.(*Session)
	if !configured || d.Id() == "" || len(r.PathsWith(isFixed)) == 0 || r.plansReplacement(d) {
		return
	}
	config, state := valuesOf(d.GetRawConfig()), valuesOf(d.GetRawState())
	for _, path := range r.PathsWith(isFixed) {
		f := r.Declared().At(path)
		wanted, _ := tree.At(config, path).(string)
		if text, isKnown := config[f.statedIn[0]].(string); isKnown && wanted == "" {
			wanted = yamlText(text, f.statedIn[1])
		}
		if held := tree.Text(state, path); wanted != "" && held != "" && !f.equal(held, wanted) {
			session.Client.Warn(ctx, fmt.Sprintf("`%s` goes from %q to %q, a change that Harness does not make in place. "+
				"Replace the resource to make it, which loses %s.", path, held, wanted, f.replacementLoses))
		}
	}
}
