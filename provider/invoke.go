package provider

import (
	"context"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/unstable/propertyvalue"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// invoke marks the credentials in a function's result as secret. The bridge returns them in clear.
func (s *server) invoke(ctx context.Context, req *rpc.InvokeRequest) (*rpc.InvokeResponse, error) {
	response, err := s.ResourceProviderServer.Invoke(ctx, req)
	if err != nil {
		return nil, err
	}
	op := operationOf(ctx)
	for _, failure := range response.GetFailures() {
		failure.Reason = op.reword(failure.Reason)
	}
	if response.GetReturn() == nil {
		return response, nil
	}
	result, err := plugin.UnmarshalProperties(response.GetReturn(), plugin.MarshalOptions{})
	if err != nil {
		return nil, err
	}
	marked := tfbridge.MarkSchemaSecrets(ctx, op.entity.schema, op.entity.fields, resource.NewProperty(result))
	marked = propertyvalue.Transform(revealEmpty, marked)
	response.Return, err = plugin.MarshalProperties(marked.ObjectValue(), plugin.MarshalOptions{KeepSecrets: true})
	return response, err
}

// revealEmpty unmarks a secret that holds nothing, because one secret makes the SDKs hide a function's whole result.
func revealEmpty(value resource.PropertyValue) resource.PropertyValue {
	if !value.IsSecret() {
		return value
	}
	switch inner := value.SecretValue().Element; {
	case inner.IsNull(), inner.IsString() && inner.StringValue() == "",
		inner.IsArray() && len(inner.ArrayValue()) == 0, inner.IsObject() && len(inner.ObjectValue()) == 0:
		return inner
	}
	return value
}
