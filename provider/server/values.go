package server

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider/block"
)

// locate returns the object that holds the attribute at a dotted path, and its property there. A list stands for its first item.
func (e entity) locate(properties *structpb.Struct, path string) (object map[string]*structpb.Value, property string) {
	level, steps := e.Block, strings.Split(path, ".")
	for _, step := range steps[:len(steps)-1] {
		attribute, _ := level.Get(step)
		items := itemsOf(properties.GetFields()[attribute.Name])
		if len(items) == 0 {
			return nil, ""
		}
		properties, level = items[0].GetStructValue(), attribute.Nested
	}
	attribute, _ := level.Get(steps[len(steps)-1])
	return properties.GetFields(), attribute.Name
}

// itemsOf gives a block's items, whether Pulumi shows it as a list or as its one item.
func itemsOf(value *structpb.Value) []*structpb.Value {
	if value.GetStructValue() != nil {
		return []*structpb.Value{value}
	}
	return value.GetListValue().GetValues()
}

// attributeValues spells properties as upstream does: by their Terraform names, and with each block as a list.
func attributeValues(level block.Block, properties *structpb.Struct) map[string]any {
	values := map[string]any{}
	for _, attribute := range level.Attributes() {
		value := properties.GetFields()[attribute.Name]
		plain := value.AsInterface()
		if plain == nil {
			continue
		}
		if values[attribute.Key] = plain; attribute.Nested.Schema != nil {
			var items []any
			for _, item := range itemsOf(value) {
				items = append(items, attributeValues(attribute.Nested, item.GetStructValue()))
			}
			values[attribute.Key] = items
		}
	}
	return values
}

// forgetRawState must follow a change to the shape of a state. It drops the bridge's record of the shape that was stored.
func forgetRawState(outputs *structpb.Struct) {
	delete(outputs.GetFields(), reservedkeys.RawStateDelta)
}

// metaOf returns the private part of a state, which the bridge keeps as JSON text.
func metaOf(outputs *structpb.Struct) map[string]any {
	meta := map[string]any{}
	_ = json.Unmarshal([]byte(input(outputs, reservedkeys.Meta)), &meta) // a state may have none
	return meta
}

// setMeta sets an entry of the private part of a state, or removes it for nil.
func setMeta(outputs *structpb.Struct, key string, value any) {
	meta := metaOf(outputs)
	if outputs.GetFields() == nil || value == nil && meta[key] == nil {
		return
	}
	if meta[key] = value; value == nil {
		delete(meta, key)
	}
	text, _ := json.Marshal(meta)
	outputs.Fields[reservedkeys.Meta] = structpb.NewStringValue(string(text))
}

func listOf(items ...*structpb.Value) *structpb.Value {
	return structpb.NewListValue(&structpb.ListValue{Values: items})
}

func isSet(value *structpb.Value) bool { return !isZero(value.AsInterface()) }

func isZero(value any) bool {
	switch v := reflect.ValueOf(value); v.Kind() {
	case reflect.Invalid:
		return true
	case reflect.Slice, reflect.Map:
		return v.Len() == 0
	default:
		return v.IsZero()
	}
}

// isStars is true of a credential that Harness has masked, and of the empty text.
func isStars(value any) bool {
	text, isText := value.(string)
	return isText && strings.Trim(text, "*") == ""
}
