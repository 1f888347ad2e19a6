package lifecycle

import (
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// A Reordering gives two items to some lists of blocks, none of which is inside another.
type Reordering struct {
	Paths []string
	// Full sets all that the variant does. The other two leave the items' computed inputs to Harness, in either order.
	Full, Forward, Backward Doc
}

// Reorderings covers each ordered list of blocks in which a variant's two configurations differ, a depth at a time.
func Reorderings(r *engine.Resource, variant Variant) (found []*Reordering) {
	byDepth := map[int]*Reordering{}
	visit(r.Declared(), variant.Config, "", func(path string, f *engine.Field, block Doc) {
		first, second := tree.Object(tree.At(variant.Config, path)), tree.Object(tree.At(variant.Updated, path))
		isList := f.Kind == engine.KindBlock && f.Collection == schema.TypeList && !f.Has(engine.IsSingle) && f.MaxItems != 1
		if !isList || len(tree.Objects(block, f.Name)) != 1 || first == nil || second == nil {
			return
		}
		isComputed := func(_ string, f *engine.Field) bool { return f.Has(engine.IsComputed) }
		a, b := without(f.Children, first, isComputed), without(f.Children, second, isComputed)
		if len(Differences(a, b)) == 0 {
			return
		}
		depth := strings.Count(path, ".")
		if byDepth[depth] == nil {
			byDepth[depth] = &Reordering{nil, tree.Clone(variant.Config), tree.Clone(variant.Config), tree.Clone(variant.Config)}
		}
		if lists := byDepth[depth]; !slices.Contains(lists.Paths, path) {
			lists.Paths = append(lists.Paths, path)
			tree.Put(lists.Full, path, tree.Clone([]any{first, second}))
			tree.Put(lists.Forward, path, tree.Clone([]any{a, b}))
			tree.Put(lists.Backward, path, tree.Clone([]any{b, a}))
		}
	})
	for _, depth := range slices.Sorted(maps.Keys(byDepth)) {
		found = append(found, byDepth[depth])
	}
	return found
}
