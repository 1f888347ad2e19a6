package chaos

import (
	"context"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_chaos_hub_sync",
	Doc:    "Makes a Git-backed chaos hub read its repository, once, when this resource is created. Deleting it changes nothing in Harness.",
	Family: hubFamily,
	Fields: func() Fields {
		return Fields{
			ProjectInRoute(), lastSyncedAt(String),
			String("hub_id", `ID of the hub. As "org/id" or "org/project/id", it also gives the hub's scope.`).Required().Local().RefersTo(hubKind),
		}
	},
	API:       hubSyncs{},
	ID:        "{hub_id}",
	CreatedAt: "lastSyncedAt",
	Immutable: true,
})

type hubSyncs struct{ REST }

// syncedHub returns the call for the hub itself.
func syncedHub(call *Call) *Call {
	parts := strings.Split(call.Text("hub_id"), "/")
	hub := call.Repeatable()
	hub.ID = lastSegment(call.ID)
	for i, name := range []string{"org_id", "project_id"}[:min(2, len(parts)-1)] {
		hub = hub.With(name, parts[i])
	}
	return hub
}

func (hubSyncs) Create(ctx context.Context, call *Call) (Doc, error) {
	hub := syncedHub(call)
	call.ID = hub.ID
	_, err := graph(ctx, hub, `mutation($identifiers: IdentifiersRequest!, $id: ID!) {
		syncChaosHub(identifiers: $identifiers, id: $id) }`, Doc{"id": hub.ID})
	if err == nil {
		call.Created(hub.ID)
	}
	return nil, err
}

func (hubSyncs) Read(ctx context.Context, call *Call) (Doc, error) {
	return hubs{}.Read(ctx, syncedHub(call))
}
