package code

import (
	"context"
	"slices"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// keptSpelling is an API with a list of names that Harness holds in lower case, once each. The resource must be Reread.
type keptSpelling struct {
	REST
	attribute, wire string
}

// Read gives the list as the program spells it, while that means what Harness holds.
func (k keptSpelling) Read(ctx context.Context, call *Call) (Doc, error) {
	doc, err := k.REST.Read(ctx, call)
	own := tree.Texts(call.Attrs, k.attribute)
	if err == nil && len(own) > 0 && slices.Equal(distinctNames(own), distinctNames(tree.Texts(doc, k.wire))) {
		tree.Put(doc, k.wire, tree.List(own))
	}
	return doc, err
}

func distinctNames(names []string) (lowered []string) {
	for _, name := range names {
		lowered = append(lowered, strings.ToLower(name))
	}
	slices.Sort(lowered)
	return slices.Compact(lowered)
}
