package server

import (
	"context"
	"fmt"
	"slices"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/reservedkeys"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/emptypb"
	"google.golang.org/protobuf/types/known/structpb"

	"github.com/pulumi/pulumi-harness/upstream"
)

// guard keeps a run from deleting an object that the program declares.
//
// Pulumi deletes entries of state, and does not know that two can stand for one object: after a rename, an import, or a
// create that takes over what is there. But it checks each declared resource before a run's ordinary deletes. So the
// guard notes what each resource claims as the calls pass, and judges a delete by those claims.
type guard struct {
	rpc.ResourceProviderServer
	tf     *schema.Provider
	ledger ledger
}

func newGuard(bridge rpc.ResourceProviderServer, tf *schema.Provider) *guard {
	return &guard{ResourceProviderServer: bridge, tf: tf}
}

// A sighting is the guard's view of one call.
type sighting struct {
	*operation
	guard    *guard
	settings upstream.Settings
	before   claim // the resource's claim as the call began
}

// watch returns nil for a type that is not ours, and for a provider that is not configured: the bridge refuses those.
func (g *guard) watch(ctx context.Context) (*sighting, error) {
	op := operationOf(ctx)
	if op.entity == nil || op.entity.addressed == nil || g.tf.Meta() == nil {
		return nil, nil
	}
	w := &sighting{operation: op, guard: g, settings: upstream.SettingsOf(g.tf.Meta())}
	return w, w.use(func(known *facts) { w.before = known.claims[op.urn] })
}

func (w *sighting) use(look func(*facts), events ...event) error {
	return w.guard.ledger.use(w.server.host, look, events...)
}

func (w *sighting) objects(id string, properties ...*structpb.Struct) []upstream.Identity {
	return w.entity.identities(w.settings, id, properties...)
}

func (w *sighting) claim(stage stage, objects []upstream.Identity) event {
	c := &claim{URN: w.urn, Stage: stage, Objects: objects}
	switch {
	case stage != wanting && stage != attempted:
	case w.before.Stage == wanting:
		c.Had = w.before.Had
	default:
		c.Had = w.before.Objects
	}
	return event{Claim: c}
}

// wrote notes how a write ended. That must not fail it, and without the note the earlier claim still bars a delete.
func (w *sighting) wrote(err error, id string, properties ...*structpb.Struct) {
	if err != nil {
		_ = w.use(nil, event{Failed: true})
	}
	if id != "" {
		_ = w.use(nil, w.claim(holding, w.objects(id, properties...)))
	}
}

// Check has no old inputs for a resource that is about to be made, for the first time or as a replacement.
func (g *guard) Check(ctx context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	w, err := g.watch(ctx)
	if err != nil {
		return nil, err
	}
	response, err := g.ResourceProviderServer.Check(ctx, req)
	switch {
	case w == nil || err != nil:
	case len(req.GetOlds().GetFields()) == 0:
		err = w.use(nil, w.claim(wanting, w.objects("", response.GetInputs(), req.GetNews())))
	case w.before.Stage != holding: // an import has said more than inputs can
		err = w.use(nil, w.claim(checked, w.objects("", req.GetOlds())))
	}
	return response, err
}

// Diff declares nothing unless it follows a Check: the engine also asks during a refresh, and about the dependents of
// what it replaces.
func (g *guard) Diff(ctx context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	w, err := g.watch(ctx)
	if err != nil {
		return nil, err
	}
	if w == nil || w.before.Stage != checked && w.before.Stage != wanting {
		return g.ResourceProviderServer.Diff(ctx, req)
	}
	held := w.claim(holding, w.objects(req.GetId(), req.GetOlds(), req.GetOldInputs()))
	var lost error
	if err := w.use(func(known *facts) { lost = known.lost(*held.Claim) }, held); err != nil {
		return nil, err
	}
	response, err := g.ResourceProviderServer.Diff(ctx, req)
	if err == nil && lost != nil && len(response.GetReplaces()) == 0 {
		return nil, lost
	}
	return response, err
}

func (g *guard) Create(ctx context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	w, err := g.watch(ctx)
	if err != nil {
		return nil, err
	}
	if w == nil || req.GetPreview() {
		return g.ResourceProviderServer.Create(ctx, req)
	}
	wanted := w.claim(attempted, w.objects("", req.GetProperties()))
	if err := w.use(nil, wanted); err != nil {
		return nil, err
	}
	adviser := &adviser{sighting: w, wanted: *wanted.Claim}
	response, err := g.ResourceProviderServer.Create(context.WithValue(ctx, adviserKey{}, adviser), req)
	id, outputs := response.GetId(), response.GetProperties()
	for _, detail := range status.Convert(err).Details() {
		if halfMade, is := detail.(*rpc.ErrorResourceInitFailed); is {
			id, outputs = halfMade.GetId(), halfMade.GetProperties()
		}
	}
	w.wrote(err, id, outputs, req.GetProperties())
	if err != nil && id == "" {
		err = adviser.complete(err)
	}
	return response, err
}

// Update can move an object to another parent, and change a list of members.
func (g *guard) Update(ctx context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	w, err := g.watch(ctx)
	if err != nil {
		return nil, err
	}
	response, err := g.ResourceProviderServer.Update(ctx, req)
	switch {
	case w == nil || req.GetPreview():
	case err != nil:
		w.wrote(err, "")
	default:
		w.wrote(nil, req.GetId(), response.GetProperties(), req.GetNews())
	}
	return response, err
}

// Read serves three ends. An import sends neither inputs nor state, `get` sends the same values as both, and a refresh
// sends the entry's.
func (g *guard) Read(ctx context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	w, err := g.watch(ctx)
	if err != nil {
		return nil, err
	}
	if w == nil {
		return g.ResourceProviderServer.Read(ctx, req)
	}
	reached := refreshed
	if req.GetInputs() == nil && len(req.GetProperties().GetFields()) == 0 {
		reached = holding
		id, values, _ := w.entity.addressed.ReadImportID(req.GetId())
		if err := w.use(nil, w.claim(attempted, w.entity.addressed.Identities(w.settings, id, values))); err != nil {
			return nil, err
		}
	} else if proto.Equal(req.GetInputs(), req.GetProperties()) {
		reached = lookedUp
	}
	response, err := g.ResourceProviderServer.Read(ctx, req)
	if response.GetId() == "" {
		_ = w.use(nil, event{Failed: err != nil || reached != refreshed})
	} else if err == nil && (reached != refreshed || w.before.Stage == unseen) {
		err = w.use(nil, w.claim(reached, w.objects(response.GetId(), response.GetProperties(), response.GetInputs())))
	}
	return response, err
}

func (g *guard) Delete(ctx context.Context, req *rpc.DeleteRequest) (*emptypb.Empty, error) {
	w, err := g.watch(ctx)
	if err != nil {
		return nil, err
	}
	if w == nil {
		return g.ResourceProviderServer.Delete(ctx, req)
	}
	// It is announced before it is judged, so that a Diff that runs meanwhile is either seen here or sees this.
	entry := &claim{URN: w.urn, Objects: w.objects(req.GetId(), req.GetProperties(), req.GetOldInputs())}
	var found verdict
	if err := w.use(func(known *facts) { found = known.judge(*entry) }, event{Deleting: entry}); err != nil {
		return nil, err
	}
	switch {
	case found.refusal != nil:
		err = found.refusal
	case len(found.spared) == 0:
		_, err = g.ResourceProviderServer.Delete(ctx, req)
	case len(found.spared) == len(entry.Objects):
		showWarning(ctx, fmt.Sprintf("Nothing was deleted in Harness, and only this entry left the state, because %s.", found.why))
	default:
		showWarning(ctx, fmt.Sprintf("%d of its %d items stay in Harness, because %s.", len(found.spared), len(entry.Objects), found.why))
		w.leaveOut(req, found.spared)
		_, err = g.ResourceProviderServer.Delete(ctx, req)
	}
	if err != nil || len(found.spared) > 0 {
		_ = w.use(nil, event{Kept: entry})
	}
	return &emptypb.Empty{}, err
}

// leaveOut takes the members at these positions out of the state that a delete works from.
func (w *sighting) leaveOut(req *rpc.DeleteRequest, positions []int) {
	if list := w.entity.members(req.GetProperties()); list != nil {
		for _, i := range slices.Backward(positions) {
			list.Values = slices.Delete(list.Values, i, i+1)
		}
		delete(req.Properties.Fields, reservedkeys.RawStateDelta) // it describes the whole list
	}
}

// Cancel is the engine's last call, whether or not the run was interrupted.
func (g *guard) Cancel(ctx context.Context, req *emptypb.Empty) (*emptypb.Empty, error) {
	g.ledger.close()
	return g.ResourceProviderServer.Cancel(ctx, req)
}
