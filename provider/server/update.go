package server

import (
	"context"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/util/rpcutil/rpcerror"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/provider/block"
)

// update leaves the old outputs in state after a failure, so that the next run sends the whole change again. Those that
// the bridge attaches are not true: even in a partial state, the plugin SDK gives every set its planned value.
func (s *server) update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	op := operationOf(ctx)
	req.IgnoreChanges = op.entity.ignoreDerivedName(req)
	op.entity.reconcile(req)
	olds := proto.CloneOf(req.GetOlds())
	if s.official.IsRunning() && !req.GetPreview() {
		if err := s.keepForRelease(ctx, req); err != nil {
			return nil, err
		}
	}
	op.ignored = op.entity.ignoredAttributes(req.GetIgnoreChanges())
	response, err := s.ResourceProviderServer.Update(ctx, req)
	if err == nil {
		setMeta(response.GetProperties(), unsureKey, nil)
		return response, nil
	}
	failure := status.Convert(err)
	if len(failure.Details()) == 0 {
		return nil, err
	}
	if !op.mayHaveWritten && !s.releaseMayHaveWritten(failure.Message()) {
		return nil, status.Error(failure.Code(), failure.Message())
	}
	setMeta(olds, unsureKey, true)
	return nil, rpcerror.WithDetails(rpcerror.New(failure.Code(), failure.Message()),
		&rpc.ErrorResourceInitFailed{Id: req.GetId(), Properties: olds, Reasons: []string{failure.Message()}})
}

// releaseMayHaveWritten assumes so, since a release does not say, unless the key was refused: every later run would fail too.
func (s *server) releaseMayHaveWritten(message string) bool {
	return s.official.IsRunning() && !strings.Contains(message, "401 Unauthorized") && !strings.Contains(message, "403 Forbidden")
}

// unsureKey marks, in the private part of a state, that its last update failed but may have been applied. Pulumi's own
// record of the failure would not do, because a refresh clears it, and cannot see what became of a secret's value.
const unsureKey = "harness_unsure"

func isUnsure(outputs *structpb.Struct) bool { return metaOf(outputs)[unsureKey] == true }

// assumeLanded takes an unsure update to have been applied, wherever the program now wants something else than it did.
// Pulumi has stored that update's inputs.
func (e entity) assumeLanded(outputs *structpb.Struct, attempted, news map[string]*structpb.Value) {
	for _, attribute := range e.Attributes() {
		if value := attempted[attribute.Name]; value != nil && !attribute.WriteOnly() && !proto.Equal(value, news[attribute.Name]) {
			outputs.Fields[attribute.Name] = withoutWriteOnly(attribute.Nested, proto.CloneOf(value))
			forgetRawState(outputs)
		}
	}
}

// withoutWriteOnly takes out of a block's value, in place, the inputs that must be in no output.
func withoutWriteOnly(level block.Block, value *structpb.Value) *structpb.Value {
	for _, attribute := range level.Attributes() {
		for _, item := range itemsOf(value) {
			if fields := item.GetStructValue().GetFields(); attribute.WriteOnly() {
				delete(fields, attribute.Name)
			} else {
				withoutWriteOnly(attribute.Nested, fields[attribute.Name])
			}
		}
	}
	return value
}
