package server

import (
	"strings"

	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider/block"
	"github.com/pulumi/pulumi-harness/upstream"
)

// identities returns those of the objects that a resource's properties stand for. Each attribute is taken from the first
// of the sets of properties that has it.
func (e *entity) identities(settings upstream.Settings, id string, properties ...*structpb.Struct) []upstream.Identity {
	paths, values := e.addressed.Identifying(), map[string]any{}
	for _, set := range properties {
		for name, value := range pick(block.Block{Schema: e.schema, Fields: e.fields}, set, paths) {
			if isZero(values[name]) {
				values[name] = value
			}
		}
	}
	return e.addressed.Identities(settings, id, values)
}

// pick gives the properties at dotted paths of attributes, under the attributes' names.
func pick(level block.Block, properties *structpb.Struct, paths []string) map[string]any {
	below := map[string][]string{}
	for _, path := range paths {
		name, rest, _ := strings.Cut(path, ".")
		below[name] = append(below[name], rest)
	}
	values := map[string]any{}
	for name, rest := range below {
		attribute, _ := level.Get(name)
		value := properties.GetFields()[attribute.Name]
		if attribute.Nested.Schema == nil {
			values[name] = value.AsInterface()
			continue
		}
		var blocks []any
		for _, item := range itemsOf(value) {
			blocks = append(blocks, pick(attribute.Nested, item.GetStructValue(), rest))
		}
		values[name] = blocks
	}
	return values
}

// members returns the list whose items are the resource's objects, or nil.
func (e *entity) members(properties *structpb.Struct) *structpb.ListValue {
	level, value := block.Block{Schema: e.schema, Fields: e.fields}, structpb.NewStructValue(properties)
	for name := range strings.SplitSeq(e.addressed.Address.Members, ".") {
		attribute, _ := level.Get(name)
		items := itemsOf(value)
		if len(items) == 0 {
			return nil
		}
		level, value = attribute.Nested, items[0].GetStructValue().GetFields()[attribute.Name]
	}
	return value.GetListValue()
}
