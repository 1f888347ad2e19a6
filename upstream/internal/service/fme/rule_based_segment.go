package fme

import (
	"cmp"
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:      "harness_fme_rule_based_segment",
	Doc:       "A Feature Management segment whose members are chosen by rules, which are defined in each environment.",
	Family:    family,
	Fields:    func() Fields { return Fields{ProjectInRoute(), trafficTypeID(), fixedName().Masked()} },
	API:       ruleSegments{ofTrafficType("/rule-based-segments")},
	ID:        "{name}",
	Import:    byName,
	CreatedAt: creationTime,
	Immutable: true,
})

type ruleSegments struct{ workspaceREST }

// Read takes the traffic type from the list, if an import finds none in the segment itself.
func (r ruleSegments) Read(ctx context.Context, call *Call) (Doc, error) {
	segment, err := r.workspaceREST.Read(ctx, call)
	if err != nil || cmp.Or(call.Text("traffic_type_id"), tree.Text(segment, "trafficType.id"), tree.Text(segment, "trafficTypeId")) != "" {
		return segment, err
	}
	all, err := workspaceREST{All: "GET " + v2 + "/rule-based-segments/ws/{workspace}"}.List(ctx, call)
	if err != nil {
		return nil, err
	}
	return pickByName(all, call.Text("name"))
}
