package firstgen

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

var graphQL = func() kit.Family {
	f := kit.GraphQL
	f.FirstGenKey, f.NeedsAccount = true, true
	return f
}()

// resolver gives the whole value of a top field.
type resolver func(c *kit.Call) (kit.Doc, error)

// serveField serves a query or a mutation. The reply holds only what the request selects.
func serveField(name string, resolve resolver) {
	graphQL.HandleGraphQL("/api/graphql", name, kit.OnlySelected(resolve))
}

// serveMutation serves a field that takes one argument, "input".
func serveMutation(name string, apply func(c *kit.Call, input kit.Doc) (kit.Doc, error)) {
	serveField(name, func(c *kit.Call) (kit.Doc, error) {
		if err := kit.Require(c.Args, "input"); err != nil {
			return nil, err
		}
		return apply(c, kit.Child(c.Args, "input"))
	})
}

const maxLimit = 100

// connection returns the page of nodes that the arguments limit and offset ask for.
func connection(nodes []kit.Doc, args kit.Doc) kit.Doc {
	limit := int(min(max(kit.Int(args, "limit"), 0), maxLimit))
	offset := int(min(max(kit.Int(args, "offset"), 0), int64(len(nodes))))
	end := min(offset+limit, len(nodes))
	return kit.Doc{
		"nodes":    nodes[offset:end],
		"pageInfo": kit.Doc{"limit": limit, "offset": offset, "total": len(nodes), "hasMore": end < len(nodes)},
	}
}
