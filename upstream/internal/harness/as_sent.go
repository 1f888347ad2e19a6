package harness

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// ComparedAsSent gives a codec to a list or map, in which values that are sent alike then make no diff.
func ComparedAsSent(f *Field, codec Codec) *Field {
	return f.Via(codec).Tune(func(s *schema.Schema) {
		s.DiffSuppressFunc = func(path, _, _ string, d *schema.ResourceData) bool {
			steps := strings.Split(path, ".")
			steps = steps[:slices.Index(steps, f.Name)+1]
			before, beforeErr := codec.Encode(follow(FromCty(d.GetRawState()), steps))
			after, afterErr := codec.Encode(follow(FromCty(d.GetRawConfig()), steps))
			return d.GetRawConfig().IsWhollyKnown() && beforeErr == nil && afterErr == nil && reflect.DeepEqual(before, after)
		}
	})
}

// follow takes the steps of a path as the plugin SDK spells it, with an index for each list.
func follow(value any, steps []string) any {
	for _, step := range steps {
		items, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(items) {
			value = items[i]
		} else {
			value = tree.At(value, step)
		}
	}
	return value
}
