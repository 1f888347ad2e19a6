package fme

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

const activeSegmentRoute = v2 + "/segments/{environment_id}/{segment_name}"

var _ = Register(ofSegmentInEnvironment(Resource{
	Name:    "harness_fme_segment_environment_association",
	Doc:     "Makes a Feature Management segment active in one environment.",
	API:     activeSegments{activation("/segments")},
	Address: Address{Parents: Parents{"fme_environment": "environment_id", "fme_segment": "segment_name"}},
}))

type activeSegments struct{ activations }

// Read asks for one key, which only an active segment answers.
func (activeSegments) Read(ctx context.Context, call *Call) (Doc, error) {
	call, err := inWorkspace(ctx, call, "{workspace}")
	if err != nil {
		return nil, err
	}
	return call.Fetch(ctx, "GET "+activeSegmentRoute+"/keys?offset=0&limit=1", nil)
}

// activations is the API that puts a kind of segment in an environment.
// Its list is a Search, because it holds the environment's other segments too.
type activations struct{ workspaceREST }

func activation(kind string) activations {
	route := v2 + kind + "/{environment_id}/{segment_name}"
	return activations{workspaceREST{
		Post: "POST " + route, Remove: "DELETE " + route, Matching: "GET " + v2 + kind + "/ws/{workspace}/environments/{environment_id}",
	}}
}

func (a activations) Create(ctx context.Context, call *Call) (Doc, error) {
	_, err := retryWhileMissing(ctx, call, func() (Doc, error) { return call.Send(ctx, a.Post, nil) })
	return Doc{}, err
}

func (a activations) Read(ctx context.Context, call *Call) (Doc, error) {
	active, err := a.Search(ctx, call)
	if err != nil {
		return nil, err
	}
	return pickByName(active, call.Text("segment_name"))
}
