package server

import (
	"context"
	"reflect"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider/block"
)

func (s *server) read(ctx context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	e := operationOf(ctx).entity
	e.mendOldState(req.GetProperties(), req.GetInputs())
	e.completeImported(req.GetProperties(), req.GetInputs())
	return s.ResourceProviderServer.Read(ctx, req)
}

// mendOldState corrects outputs that pulumi-harness stored. It loses inputs that it does not read back, and adds blocks
// that the program never gave. Either would show as a change, and a refresh cannot restore what Harness never returns.
//
// Our own outputs are left alone, because drift or a half-made create rightly makes them differ from the inputs.
// They are known by the entry for time limits, which our writes store and which mended outputs are given.
func (e *entity) mendOldState(outputs, inputs *structpb.Struct) {
	if e == nil || len(outputs.GetFields()) == 0 || len(inputs.GetFields()) == 0 || metaOf(outputs)[schema.TimeoutKey] != nil {
		return
	}
	stored := outputs.AsMap()
	if mend(e.block(), stored, inputs.AsMap()) {
		delete(stored, reservedkeys.RawStateDelta) // it describes the old shape
	}
	if mended, err := structpb.NewStruct(stored); err == nil {
		outputs.Fields = mended.Fields
	}
	setMeta(outputs, schema.TimeoutKey, map[string]any{})
}

func mend(level block.Block, outputs, inputs map[string]any) (changed bool) {
	for _, attribute := range level.Attributes() {
		stored, given := outputs[attribute.Name], inputs[attribute.Name]
		switch {
		case attribute.WriteOnly():
		case attribute.Nested.Schema != nil:
			changed = mendBlocks(attribute, outputs, objectsOf(given)) || changed
		case !isZero(given) && (isZero(stored) || attribute.Sensitive() && isStars(stored)):
			outputs[attribute.Name], changed = given, true
		}
	}
	return changed
}

func mendBlocks(attribute block.Attribute, outputs map[string]any, given []any) (changed bool) {
	stored := objectsOf(outputs[attribute.Name])
	switch {
	case len(given) == 0 && len(stored) > 0 && !attribute.Computed():
		delete(outputs, attribute.Name)
		return true
	case len(given) > 0 && len(stored) == 0:
		for range given {
			stored = append(stored, map[string]any{})
		}
		if outputs[attribute.Name], changed = stored, true; attribute.Single {
			outputs[attribute.Name] = stored[0]
		}
	case len(given) != len(stored), len(given) > 1 && attribute.Type() == shim.TypeSet:
		return false // the items cannot be paired
	}
	for i := range stored {
		if item, isObject := stored[i].(map[string]any); isObject {
			itemInputs, _ := given[i].(map[string]any)
			changed = mend(attribute.Nested, item, itemInputs) || changed
		}
	}
	return changed
}

// objectsOf gives a block's items, whether Pulumi shows it as a list or as its one item.
func objectsOf(value any) []any {
	if items, isList := value.([]any); isList || value == nil {
		return items
	}
	return []any{value}
}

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

func isStars(value any) bool {
	text, isText := value.(string)
	return isText && strings.Trim(text, "*") == ""
}
