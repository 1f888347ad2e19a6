package engine

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Relation declares the top-level lists by which a program may state a relation that others edit too, such as a
// group's members. While it sets none of them, they show no change and an update keeps them. An empty list empties it.
func Relation(forms ...*Field) *Field {
	for _, f := range forms {
		f.with(IsRelation).Unchanged(func(_, _ string, d *schema.ResourceData) bool {
			config := valuesOf(d.GetRawConfig())
			return !slices.ContainsFunc(forms, func(form *Field) bool { return config[form.Name] != nil })
		})
	}
	return OneOf(forms...).Optional()
}

// Twin marks an input that says the same as the one at a dotted path from its level. If they differ, a preview warns.
func (f *Field) Twin(path, outcome string) *Field {
	return f.Check(func(value any, siblings Doc) error {
		if other := tree.At(siblings, path); other != nil && IsKnown(other) && !f.equal(other, value) {
			return Warning("differs from `" + path + "`, which is for the same thing. " + outcome)
		}
		return nil
	})
}
