package server

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider/block"
	"github.com/pulumi/pulumi-harness/upstream"
)

// ignoredAttributes spells the paths of ignoreChanges as upstream does.
func (e entity) ignoredAttributes(ignoreChanges []string) (paths [][]string) {
	for _, text := range ignoreChanges {
		if path, err := resource.ParsePropertyPath(text); err == nil { // the engine has refused any other
			paths = append(paths, attributePath(e.Block, path))
		}
	}
	return paths
}

// ignoreDerivedName adds the name to ignoreChanges where the program omits it, and ignores the input that it comes from.
// It would otherwise undo a renaming in Harness.
func (e entity) ignoreDerivedName(req comparison) []string {
	ignored := req.GetIgnoreChanges()
	isOmitted := slices.Contains(req.GetNews().GetFields()[reservedkeys.Defaults].GetListValue().AsSlice(), any("name"))
	if isOmitted && slices.ContainsFunc(e.pathsWith(upstream.HoldsName), func(path string) bool { return slices.Contains(ignored, e.Property(path)) }) {
		return append(slices.Clip(ignored), "name")
	}
	return ignored
}

func attributePath(level block.Block, path resource.PropertyPath) (steps []string) {
	for _, step := range path {
		attributes := level.Attributes()
		at := slices.IndexFunc(attributes, func(attribute block.Attribute) bool { return attribute.Name == step })
		if at < 0 {
			steps = append(steps, fmt.Sprint(step))
			continue
		}
		if steps, level = append(steps, attributes[at].Key), attributes[at].Nested; attributes[at].Single {
			steps = append(steps, "*") // Terraform holds it as a list
		}
	}
	return steps
}

// fillEmptySetItems gives one zero to each item of a set that has no values. The bridge panics on such an item when it
// works out what ignoreChanges stands for. It reports whether there was one.
func fillEmptySetItems(level block.Block, properties *structpb.Struct) (filled bool) {
	zeros := map[shim.ValueType]any{shim.TypeBool: false, shim.TypeString: "", shim.TypeInt: 0}
	for _, attribute := range level.Attributes() {
		for _, item := range itemsOf(properties.GetFields()[attribute.Name]) {
			object, inner := item.GetStructValue(), attribute.Nested.Attributes()
			scalar := slices.IndexFunc(inner, func(child block.Attribute) bool { return zeros[child.Type()] != nil })
			if attribute.Type() == shim.TypeSet && object != nil && scalar >= 0 && object.Fields[inner[scalar].Name].AsInterface() == nil && isEmpty(object) {
				zero, _ := structpb.NewValue(zeros[inner[scalar].Type()])
				object.Fields, filled = map[string]*structpb.Value{inner[scalar].Name: zero}, true
			}
			filled = fillEmptySetItems(attribute.Nested, object) || filled
		}
	}
	return filled
}

func isEmpty(object *structpb.Struct) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Values(object.GetFields())), isSet)
}

// keepForRelease gives the ignored inputs, and a relation that the program does not state, the values that Harness holds
// now. A release would write whatever its configuration says.
func (s *server) keepForRelease(ctx context.Context, req *rpc.UpdateRequest) error {
	e, kept := operationOf(ctx).entity, slices.Clone(req.GetIgnoreChanges())
	forms := e.pathsWith(upstream.IsRelation)
	if !slices.ContainsFunc(forms, func(form string) bool { return req.GetNews().GetFields()[e.Property(form)] != nil }) {
		for _, form := range forms {
			kept = append(kept, e.Property(form))
		}
	}
	if len(kept) == 0 {
		return nil
	}
	read, err := s.ResourceProviderServer.Read(ctx, &rpc.ReadRequest{
		Urn: req.GetUrn(), Id: req.GetId(), Properties: proto.CloneOf(req.GetOlds()), Inputs: req.GetOldInputs(),
	})
	if err != nil || read.GetId() == "" {
		return err // the update will say that it is gone
	}
	present, presentErr := plugin.UnmarshalProperties(read.GetProperties(), plugin.MarshalOptions{})
	news, newsErr := plugin.UnmarshalProperties(req.GetNews(), plugin.MarshalOptions{})
	if err := errors.Join(presentErr, newsErr); err != nil {
		return err
	}
	if req.Olds, err = plugin.MarshalProperties(present, plugin.MarshalOptions{}); err != nil {
		return err
	}
	keepInputs(e.Block, present)
	for _, text := range kept {
		if path, err := resource.ParsePropertyPath(text); err == nil {
			path.Reset(present, news)
		}
	}
	req.News, err = plugin.MarshalProperties(news, plugin.MarshalOptions{})
	return err
}

// keepInputs takes out of an object's outputs, in place, all that a configuration cannot set or need not.
func keepInputs(level block.Block, object resource.PropertyMap) {
	for _, attribute := range level.Attributes() {
		key := resource.PropertyKey(attribute.Name)
		switch value := object[key]; {
		case !attribute.Optional() && !attribute.Required(), !attribute.Required() && isZero(value.Mappable()):
			delete(object, key)
		case value.IsObject():
			keepInputs(attribute.Nested, value.ObjectValue())
		case value.IsArray() && attribute.Nested.Schema != nil:
			for _, item := range value.ArrayValue() {
				keepInputs(attribute.Nested, item.ObjectValue())
			}
		}
	}
}
