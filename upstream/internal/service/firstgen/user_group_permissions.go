package firstgen

import (
	"context"
	"maps"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_user_group_permissions",
	Doc:  "All the permissions of a user group that is made elsewhere. It replaces those that the group had, and deleting it revokes all.",
	Fields: func() Fields {
		return Fields{
			String("user_group_id", "ID of the user group.").Required().Replace().Local(),
			Object("permissions", permissions()),
		}
	},
	API:     permissionsAPI{},
	ID:      "{user_group_id}",
	Import:  "{user_group_id}",
	Address: Address{Parents: Parents{"user_group": "user_group_id"}},
})

type permissionsAPI struct{ Unlisted }

func (p permissionsAPI) Create(ctx context.Context, call *Call) (Doc, error) {
	return p.Update(ctx, call)
}

func (permissionsAPI) Read(ctx context.Context, call *Call) (Doc, error) {
	group, err := userGroups.byID.find(ctx, call, call.Text("user_group_id"), "id "+permissionsSelection)
	return actionsAsWritten(group, call.Attrs["app_permissions"]), err
}

func (p permissionsAPI) Update(ctx context.Context, call *Call) (Doc, error) {
	return p.grant(ctx, call, tree.Object(call.Body["permissions"]))
}

func (p permissionsAPI) Delete(ctx context.Context, call *Call) error {
	_, err := p.grant(ctx, call, nil)
	return err
}

// grant reads first, so that a group which is gone is reported as that.
func (p permissionsAPI) grant(ctx context.Context, call *Call, granted Doc) (Doc, error) {
	if _, err := p.Read(ctx, call); err != nil {
		return nil, err
	}
	all := noPermissions()
	maps.Copy(all, granted)
	group, err := userGroups.write(ctx, call.Repeatable(), "update", Doc{"userGroupId": call.Text("user_group_id"), "permissions": all})
	return actionsAsWritten(group, call.Attrs["app_permissions"]), err
}
