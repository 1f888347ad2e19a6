package official

import (
	"context"

	hcty "github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/scrub"
)

// secrets are all the secret values that a release has been given: a crash may print another resource's.
type secrets struct{ scrub.Secrets }

// collect adds what fields mark as secret in object.
func (s *secrets) collect(fields map[string]*schema.Schema, object hcty.Value) {
	for name, field := range fields {
		value := attribute(object, name)
		if field.Sensitive || field.WriteOnly {
			_ = hcty.Walk(value, func(_ hcty.Path, v hcty.Value) (bool, error) {
				if present(v) && v.Type() == hcty.String {
					s.Add(v.AsString())
				}
				return true, nil
			})
		} else if block, ok := field.Elem.(*schema.Resource); ok {
			for _, item := range items(value) {
				s.collect(block.SchemaMap(), item)
			}
		}
	}
}

// scrub hides them, and those of the operation.
func (s *secrets) scrub(ctx context.Context, text string) string {
	return scrub.Message(scrub.With(ctx, &s.Secrets), text)
}
