package cd

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:   "harness_platform_service_list",
	Doc:    "Lists the services of one scope.",
	Family: NGBySize,
	Fields: func() Fields {
		return Fields{
			listScope(),
			Int("page", "Page to return, from 0. With neither `page` nor `size`, all services are returned.").Local(),
			Int("size", "Number of services on a page.").Local(),
			summaries("services", "service"),
		}
	},
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		if call.Attrs["page"] != nil || call.Attrs["size"] != nil {
			return call.Fetch(ctx, services.All+"&page={page}&size={size}", nil)
		}
		return wholeList(ctx, call, services.All)
	}},
})

func listScope() *Field { return Group(OrgID().Local(), ProjectID().Local().Needs()) }

func summaries(name, wrapper string) *Field {
	return Outputs(Blocks(name, "The "+name+" found.", Object(wrapper, AnyIdentifier(), Name())).Wire("content"))
}

func wholeList(ctx context.Context, call *Call, route string) (Doc, error) {
	docs, err := call.All(ctx, route, nil)
	return Doc{"content": tree.List(docs)}, err
}
