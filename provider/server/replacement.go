package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource/plugin"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/upstream"
)

// replacementGuard stops a replacement whose create could not bring the object back. Upstream checks those that it plans
// itself. Pulumi starts others, for --replace and replaceOnChanges, and shows that only by checking with no old inputs.
type replacementGuard struct {
	rpc.ResourceProviderServer
	states     sync.Map // by URN, the values that a diff was given
	successors sync.Map // by URN, the values from which the resource is about to be made
}

func guardsReplacement(ctx context.Context) bool {
	return len(operationOf(ctx).entity.pathsWith(upstream.GuardsReplacement)) > 0
}

func checkReplacement(ctx context.Context, config, state any) error {
	op := operationOf(ctx)
	if err := op.entity.Declared.CheckReplacement(config.(map[string]any), state.(map[string]any)); err != nil {
		return errors.New(op.reword(err.Error()))
	}
	return nil
}

func valuesIn(ctx context.Context, properties *structpb.Struct) map[string]any {
	return attributeValues(operationOf(ctx).entity.Block, properties)
}

func (g *replacementGuard) Diff(ctx context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	if guardsReplacement(ctx) {
		g.states.Store(req.GetUrn(), valuesIn(ctx, req.GetOlds()))
	}
	return g.ResourceProviderServer.Diff(ctx, req)
}

func (g *replacementGuard) Check(ctx context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	response, err := g.ResourceProviderServer.Check(ctx, req)
	if err != nil || len(response.GetFailures()) > 0 || len(req.GetOlds().GetFields()) > 0 || !guardsReplacement(ctx) {
		return response, err
	}
	config := valuesIn(ctx, response.GetInputs())
	g.successors.Store(req.GetUrn(), config)
	isKnown := !slices.Contains(slices.Collect(maps.Values(config)), any(plugin.UnknownStringValue))
	if state, isReplaced := g.states.Load(req.GetUrn()); isReplaced && isKnown {
		return response, checkReplacement(ctx, config, state)
	}
	return response, nil
}

func (g *replacementGuard) Create(ctx context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	g.successors.Delete(req.GetUrn())
	return g.ResourceProviderServer.Create(ctx, req)
}

func (g *replacementGuard) Delete(ctx context.Context, req *rpc.DeleteRequest) (*emptypb.Empty, error) {
	if config, deletesFirst := g.successors.Load(req.GetUrn()); deletesFirst {
		if err := checkReplacement(ctx, config, valuesIn(ctx, req.GetProperties())); err != nil {
			return nil, err
		}
	}
	return g.ResourceProviderServer.Delete(ctx, req)
}
