package autostopping

import (
	"context"
	"slices"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

// lightwing is the family of /lw/api. It also reports failures inside a 200.
var lightwing = &client.Family{
	AccountParams: harness.NG.AccountParams, Envelope: "response", SnakeCase: true,
	Failed: func(reply Doc) bool { return client.HasErrors(reply) || reply["success"] == false },
	Probe:  client.ProbeAt("/lw/api/accounts/{account}/autostopping/loadbalancers"),
}

const (
	root = "/lw/api/accounts/{account}"
	// Everything here belongs to the account, so a scope in an import ID is passed over.
	importByID = harness.ScopePrefix + "{id}"

	ruleKind, balancerKind = "autostopping_rule", "autostopping_load_balancer"
)

// byName is a lookup that takes the resource's own inputs, as programs written for the official provider pass them.
func byName(what string, fields func() Fields, omit ...string) *Lookup {
	return &Lookup{
		Doc:  "Looks up an existing " + what + " by `name`. The other inputs do not narrow the search.",
		Omit: omit,
		Extra: func() Fields {
			return slices.DeleteFunc(fields(), func(f *Field) bool { return slices.Contains(omit, f.Name) })
		},
	}
}

// idInBody is the API of a route that learns from the body which object to update.
type idInBody struct{ REST }

func (r idInBody) Update(ctx context.Context, call *Call) (Doc, error) {
	call.Body["id"] = call.ID
	return r.REST.Update(ctx, call)
}

func identifier() *Field { return String("identifier", "ID that Harness gave it.").Output().Wire("id") }

func cloudConnector() *Field {
	return String("cloud_connector_id", "Cost connector of the cloud account.").Required().Wire("cloud_account_id").RefersTo(harness.ConnectorKind)
}

// comparedEncoded gives a codec to a text, whose spellings then make no diff if they are sent alike.
func comparedEncoded(f *Field, codec Codec) *Field {
	return f.Via(codec).Same(func(a, b string) bool {
		left, leftErr := codec.Encode(a)
		right, rightErr := codec.Encode(b)
		return leftErr == nil && rightErr == nil && left == right
	})
}
