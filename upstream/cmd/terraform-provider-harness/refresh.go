package main

import (
	"context"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/go-cty/cty/msgpack"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	"github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// server is the plugin SDK's, but for its refresh.
type server struct {
	*schema.GRPCProviderServer
	provider *schema.Provider
}

func newServer(provider *schema.Provider) server {
	return server{schema.NewGRPCProviderServer(provider), provider}
}

// ReadResource leaves unset what is unset inside a block. The plugin SDK makes it empty or zero, so the first plan
// after an apply would show a change in each output that holds the block.
func (s server) ReadResource(ctx context.Context, request *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	response, err := s.GRPCProviderServer.ReadResource(ctx, request)
	if err != nil || response.NewState == nil {
		return response, err
	}
	kind := s.provider.ResourcesMap[request.TypeName].CoreConfigSchema().ImpliedType()
	before, err := msgpack.Unmarshal(request.CurrentState.MsgPack, kind)
	if err != nil {
		return nil, err
	}
	after, err := msgpack.Unmarshal(response.NewState.MsgPack, kind)
	if err != nil {
		return nil, err
	}
	packed, err := msgpack.Marshal(keepUnset(before, after), kind)
	response.NewState = &tfprotov5.DynamicValue{MsgPack: packed}
	return response, err
}

// keepUnset puts back a block's empty collections, and whole sets, whose items no path leads to, where only zeros differ.
func keepUnset(before, after cty.Value) cty.Value {
	kept, _ := cty.Transform(after, func(path cty.Path, value cty.Value) (cty.Value, error) {
		if !value.Type().IsCollectionType() || value.IsNull() {
			return value, nil
		}
		if isEmpty := value.LengthInt() == 0; isEmpty && len(path) > 1 || !isEmpty && value.Type().IsSetType() {
			if was, err := path.Apply(before); err == nil && withoutZeros(was).RawEquals(withoutZeros(value)) {
				return was, nil
			}
		}
		return value, nil
	})
	return kept
}

func withoutZeros(whole cty.Value) cty.Value {
	whole, _ = cty.Transform(whole, func(_ cty.Path, value cty.Value) (cty.Value, error) {
		if !value.Type().IsObjectType() && tree.IsZero(engine.FromCty(value)) {
			return cty.NullVal(value.Type()), nil
		}
		return value, nil
	})
	return whole
}
