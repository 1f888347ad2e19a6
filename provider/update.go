package provider

import (
	"context"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/status"
)

// update attaches no state to a failure, so that Pulumi keeps the old one and the next run sends the whole change again.
// The state that the bridge attaches is not true: even in a partial one, the plugin SDK gives every set its planned value.
func (s *server) update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	operationOf(ctx).entity.mendOldState(req.GetOlds(), req.GetOldInputs())
	response, err := s.ResourceProviderServer.Update(ctx, req)
	if failure := status.Convert(err); len(failure.Details()) > 0 {
		return nil, status.Error(failure.Code(), failure.Message())
	}
	return response, err
}
