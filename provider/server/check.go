package server

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"github.com/pulumi/pulumi-harness/upstream"
)

// check adds the resource's own preview errors and warnings, which the bridge never asks for.
func (s *server) check(ctx context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	op := operationOf(ctx)
	if err := op.entity.ForgetDerivedName(resource.URN(req.GetUrn()), req.GetOlds(), req.GetNews()); err != nil {
		return nil, err
	}
	response, err := s.ResourceProviderServer.Check(ctx, req)
	if err != nil {
		return nil, err
	}
	// After a failure the inputs may not even have the right types.
	if declared := op.entity.Declared; declared != nil && len(response.Failures) == 0 {
		if req.GetNews().GetFields()["name"].AsInterface() == nil {
			delete(op.config, "name") // an auto-name in state contradicts the YAML through no fault of the program
		}
		for _, found := range declared.Check(schema.HCL2ValueFromConfigValue(op.config)) {
			message := found.Error()
			if upstream.IsWarning(found) {
				showWarning(ctx, message)
			} else if s.official.LeavesToRelease(found) {
				showWarning(ctx, message+", unless the official provider has added it")
			} else {
				response.Failures = append(response.Failures, &rpc.CheckFailure{Reason: message})
			}
		}
	}
	for _, failure := range response.Failures {
		failure.Reason = op.reword(failure.Reason)
	}
	return response, nil
}
