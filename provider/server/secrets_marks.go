package server

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"
)

// On the wire, a secret is an object with a signature and a value. These functions work on that form, which saves
// converting each request and reply once more.

// secretIn returns what a secret holds, and nil for any other value.
func secretIn(value *structpb.Value) *structpb.Value {
	if fields := value.GetStructValue().GetFields(); fields[resource.SigKey].GetStringValue() == resource.SecretSig {
		return fields["value"]
	}
	return nil
}

func markSecret(value *structpb.Value) {
	if secretIn(value) == nil {
		value.Kind = structpb.NewStructValue(&structpb.Struct{Fields: map[string]*structpb.Value{
			resource.SigKey: structpb.NewStringValue(resource.SecretSig), "value": {Kind: value.Kind},
		}}).Kind
	}
}

// children yields the items of a list, or the values of an object.
func children(value *structpb.Value) iter.Seq[*structpb.Value] {
	if list := value.GetListValue(); list != nil {
		return slices.Values(list.GetValues())
	}
	return maps.Values(value.GetStructValue().GetFields())
}

func holdsSecret(value *structpb.Value) bool {
	if secretIn(value) != nil {
		return true
	}
	for child := range children(value) {
		if holdsSecret(child) {
			return true
		}
	}
	return false
}

// unmarked returns properties with their secrets unwrapped. It leaves the original as it is.
func unmarked(properties *structpb.Struct) *structpb.Struct {
	if !holdsSecret(structpb.NewStructValue(properties)) {
		return properties
	}
	return unmarkedValue(structpb.NewStructValue(properties)).GetStructValue()
}

func unmarkedValue(value *structpb.Value) *structpb.Value {
	value = proto.CloneOf(value)
	unmark(value)
	return value
}

func unmark(value *structpb.Value) {
	for inner := secretIn(value); inner != nil; inner = secretIn(value) {
		value.Kind = inner.Kind
	}
	for child := range children(value) {
		unmark(child)
	}
}

// copyMarks makes secret what stands where the model has a secret. Items of a list can move, so each takes the marks of all.
func copyMarks(value, model *structpb.Value) {
	switch {
	case value == nil || secretIn(value) != nil || !holdsSecret(model):
	case secretIn(model) != nil:
		markSecret(value)
	case value.GetStructValue() != nil && model.GetStructValue() != nil:
		for key, inner := range model.GetStructValue().GetFields() {
			copyMarks(value.GetStructValue().GetFields()[key], inner)
		}
	case value.GetListValue() != nil && model.GetListValue() != nil:
		for modelItem := range children(model) {
			for item := range children(value) {
				copyMarks(item, modelItem)
			}
		}
	default:
		markSecret(value)
	}
}

// leaves yields each value that is a secret, or else no list or object, with its path. It does not look inside a secret.
func leaves(properties *structpb.Struct) iter.Seq2[string, *structpb.Value] {
	return func(yield func(string, *structpb.Value) bool) {
		var walk func(path string, value *structpb.Value) bool
		walk = func(path string, value *structpb.Value) bool {
			if secretIn(value) != nil || value.GetListValue() == nil && value.GetStructValue() == nil {
				return yield(strings.TrimPrefix(path, "."), value)
			}
			for i, item := range value.GetListValue().GetValues() {
				if !walk(fmt.Sprintf("%s[%d]", path, i), item) {
					return false
				}
			}
			fields := value.GetStructValue().GetFields()
			return !slices.ContainsFunc(slices.Sorted(maps.Keys(fields)), func(key string) bool { return !walk(path+"."+key, fields[key]) })
		}
		walk("", structpb.NewStructValue(properties))
	}
}
