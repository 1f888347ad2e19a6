package server

import (
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider/block"
)

// mendOldState corrects outputs that pulumi-harness stored. It loses inputs that it does not read back, and adds blocks
// that the program never gave. Either would show as a change, and a refresh cannot restore what Harness never returns.
//
// Our own outputs are left alone, because drift or a half-made create rightly makes them differ from the inputs.
// They are known by the entry for time limits, which our writes store and which mended outputs are given.
func (e entity) mendOldState(outputs, inputs *structpb.Struct) {
	if len(outputs.GetFields()) == 0 || len(inputs.GetFields()) == 0 || metaOf(outputs)[schema.TimeoutKey] != nil {
		return
	}
	if mend(e.Block, outputs, inputs) {
		forgetRawState(outputs)
	}
	setMeta(outputs, schema.TimeoutKey, map[string]any{})
}

func mend(level block.Block, outputs, inputs *structpb.Struct) (changed bool) {
	if outputs.Fields == nil { // as an empty object comes off the wire
		outputs.Fields = map[string]*structpb.Value{}
	}
	for _, attribute := range level.Attributes() {
		stored, given := outputs.Fields[attribute.Name], inputs.GetFields()[attribute.Name]
		switch {
		case attribute.WriteOnly():
		case attribute.Nested.Schema != nil:
			changed = mendBlocks(attribute, outputs.Fields, itemsOf(given)) || changed
		case isSet(given) && (!isSet(stored) || attribute.Sensitive() && isStars(stored.AsInterface())):
			outputs.Fields[attribute.Name], changed = given, true
		}
	}
	return changed
}

func mendBlocks(attribute block.Attribute, outputs map[string]*structpb.Value, given []*structpb.Value) (changed bool) {
	stored := itemsOf(outputs[attribute.Name])
	switch {
	case len(given) == 0 && len(stored) > 0 && !attribute.Computed():
		delete(outputs, attribute.Name)
		return true
	case len(given) > 0 && len(stored) == 0:
		for range given {
			stored = append(stored, structpb.NewStructValue(&structpb.Struct{}))
		}
		if outputs[attribute.Name], changed = listOf(stored...), true; attribute.Single {
			outputs[attribute.Name] = stored[0]
		}
	case len(given) != len(stored), len(given) > 1 && attribute.Type() == shim.TypeSet:
		return false // the items cannot be paired
	}
	for i := range stored {
		if item := stored[i].GetStructValue(); item != nil {
			changed = mend(attribute.Nested, item, given[i].GetStructValue()) || changed
		}
	}
	return changed
}
