package fme

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

const (
	byID         = "{org_id}/{project_id}/{id}"
	byName       = "{org_id}/{project_id}/{name}"
	creationTime = "creationTime"
)

var nameInProject = []string{"org_id", "project_id", "name"}

func fixedName() *Field {
	return String("name", "Name, unique in the project. It cannot be changed.").Required().Replace()
}

func ownID(name string) *Field {
	return String(name, "ID that Harness gave it.").Output().Masked().Wire("id")
}

func environmentID() *Field {
	return String("environment_id", "ID of the environment.").Required().Replace()
}

// trafficTypeID goes in the route, and comes back in most replies.
func trafficTypeID() *Field {
	return String("traffic_type_id", "ID of the traffic type that it applies to.").Required().Replace().
		Unsent().ReadFrom("trafficType.id", "trafficTypeId").Masked().RefersTo("fme_traffic_type")
}

// lookupByName is the data source of an object that is found in a list.
func lookupByName(omit ...string) *Lookup {
	return &Lookup{Required: nameInProject, Omit: omit, Find: func(ctx context.Context, call *Call) (Doc, error) {
		return retryWhileMissing(ctx, call, func() (Doc, error) { return call.FindBy(ctx, "name") })
	}}
}

// ofSegmentInEnvironment completes the declaration of something that a segment has in one environment.
func ofSegmentInEnvironment(r Resource, more ...func() *Field) Resource {
	const id = "{org_id}/{project_id}/{environment_id}/{segment_name}"
	r.Family, r.ID, r.Import, r.CreatedAt, r.Immutable = family, id, id, creationTime, len(more) == 0
	r.Fields = func() Fields {
		fields := Fields{ProjectInRoute(), environmentID().Local(), String("segment_name", "Name of the segment.").Required().Replace().Local()}
		for _, field := range more {
			fields = append(fields, field())
		}
		return fields
	}
	return r
}
