package harness

import (
	"reflect"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

// ComparedAsSent gives a codec to a list or map, in which values that are sent alike then make no diff.
func ComparedAsSent(f *Field, codec Codec) *Field {
	return f.Via(codec).Unchanged(func(path, _ string, d *schema.ResourceData) bool {
		before, beforeErr := codec.Encode(f.ValueAt(d.GetRawState(), path))
		after, afterErr := codec.Encode(f.ValueAt(d.GetRawConfig(), path))
		return d.GetRawConfig().IsWhollyKnown() && beforeErr == nil && afterErr == nil && reflect.DeepEqual(before, after)
	})
}
