package server

import (
	"context"
	"slices"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// diff also says whether a replacement deletes first. It must if the identity stays, since two objects cannot share one.
// Where the server makes the ID, the bridge's rule holds: a resource whose name the program gives deletes first.
func (s *server) diff(ctx context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	e := operationOf(ctx).entity
	req.IgnoreChanges = e.ignoreDerivedName(req)
	trusted := e.reconcile(req)
	response, err := s.ResourceProviderServer.Diff(ctx, req)
	if err != nil {
		return nil, err
	}
	if len(trusted) > 0 && len(response.GetReplaces()) == 0 {
		showWarning(ctx, "Harness does not return "+quoted(trusted)+", so the object is taken to have the "+
			"program's value already, and is not replaced. If it lacks that value, replace it yourself.")
	}
	if isUnsure(req.GetOlds()) {
		response.Changes = rpc.DiffResponse_DIFF_SOME
	}
	if e.Declared != nil && len(e.Declared.Identity()) > 0 {
		// It is set even for an update, which replaceOnChanges may turn into a replacement.
		response.DeleteBeforeReplace = !slices.ContainsFunc(e.Declared.Identity(), func(attribute string) bool {
			return slices.Contains(response.GetDiffs(), e.Property(attribute)) && e.changes(req, attribute)
		})
	}
	return response, nil
}

// changes tells a new value from a difference in form: unset and empty are the same, and unset keeps a computed value.
func (e entity) changes(req *rpc.DiffRequest, attribute string) bool {
	isEmpty := func(value any) bool { return value == nil || value == "" }
	was := req.GetOlds().GetFields()[e.Property(attribute)].AsInterface()
	is := req.GetNews().GetFields()[e.Property(attribute)].AsInterface()
	return !isEmpty(is) || !isEmpty(was) && !e.Schema.Get(attribute).Computed()
}
