package provider

import (
	"context"
	"slices"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"
)

// Pulumi compares the import option with a resource's ID. Ours leave out the scope, so it can take an object that it
// already manages for another one: it imports it again, and then deletes "the old one". read and delete prevent that.

// read remembers what it imports.
func (s *server) read(ctx context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	operationOf(ctx).entity.mendOldState(req.GetProperties(), req.GetInputs())
	response, err := s.ResourceProviderServer.Read(ctx, req)
	if err == nil && len(req.GetProperties().GetFields()) == 0 {
		s.imported.Store(req.GetUrn(), response)
	}
	return response, err
}

// delete spares the object that this run has imported under the same name.
func (s *server) delete(ctx context.Context, req *rpc.DeleteRequest) (*emptypb.Empty, error) {
	if imported, found := s.imported.Load(req.GetUrn()); found && operationOf(ctx).entity.sameObject(imported.(*rpc.ReadResponse), req) {
		showWarning(ctx, "Nothing was deleted, because the object that was imported is the one that it replaces. Remove the import option.")
		return &emptypb.Empty{}, nil
	}
	return s.ResourceProviderServer.Delete(ctx, req)
}

func (e *entity) sameObject(imported *rpc.ReadResponse, old *rpc.DeleteRequest) bool {
	identity := []string{"org_id", "project_id"}
	if e.declared != nil {
		identity = append(identity, e.declared.Identity()...)
	}
	return imported.GetId() == old.GetId() && !slices.ContainsFunc(identity, func(attribute string) bool {
		return input(imported.GetProperties(), e.property(attribute)) != input(old.GetProperties(), e.property(attribute))
	})
}
