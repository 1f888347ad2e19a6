package firstgen

import (
	"context"
	"hash/crc32"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = register(Resource{
	Name: "harness_delegate_ids",
	Doc:  "Lists the IDs of the delegates that fit some filters. It is an error if none does.",
	Fields: func() Fields {
		return Fields{delegateFilters(), String("delegate_ids", "Their IDs.").List().Output()}
	},
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		delegates, err := findDelegates(ctx, call, "")
		ids := make([]any, len(delegates))
		for i, delegate := range delegates {
			ids[i] = delegate["uuid"]
		}
		name, status, kind := call.Text("name"), call.Text("status"), call.Text("type")
		id := crc32.ChecksumIEEE([]byte(name + status + kind))
		return Doc{"id": id, "delegateIds": ids, "delegateName": name, "status": status, "delegateType": kind}, err
	}},
})
