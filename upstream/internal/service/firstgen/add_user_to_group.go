package firstgen

import (
	"context"
	"errors"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_add_user_to_group",
	Doc:  "One user's membership of one user group. Deleting it ends the membership, even one that was there before.",
	Fields: func() Fields {
		return Fields{
			String("user_id", "ID of the user.").Required().Local(),
			String("group_id", "ID of the user group.").Required().Local(),
		}
	},
	API:       memberships{},
	ID:        "{user_id}:{group_id}",
	Import:    "{user_id}/{group_id}",
	Immutable: true,
	Address:   Address{Parents: Parents{"user": "user_id", "user_group": "group_id"}},
})

type memberships struct {
	Unlisted
	neverUpdated
}

// neverUpdated is part of the API of a thing that every change replaces.
type neverUpdated struct{}

func (neverUpdated) Update(context.Context, *Call) (Doc, error) { return nil, errors.ErrUnsupported }

func (memberships) Create(ctx context.Context, call *Call) (Doc, error) {
	member, err := isMember(ctx, call)
	if err != nil {
		return nil, MessageOnly(err)
	} else if member {
		return Doc{}, nil
	}
	return Doc{}, join(ctx, call, call.Text("user_id"), call.Text("group_id"))
}

func (memberships) Read(ctx context.Context, call *Call) (Doc, error) {
	member, err := isMember(ctx, call)
	if err == nil && !member {
		return nil, ErrNotFound
	}
	return Doc{}, err
}

func (memberships) Delete(ctx context.Context, call *Call) error {
	return leave(ctx, call, call.Text("user_id"), call.Text("group_id"))
}

func isMember(ctx context.Context, call *Call) (bool, error) {
	groups, err := allPages(func(offset int) (Doc, error) {
		user, err := query(ctx, call, "user(id: $id) { userGroups(limit: $limit, offset: $offset)"+pageOf("id")+" }",
			Doc{"id": call.Text("user_id"), "limit": 10, "offset": offset})
		return tree.Object(user["userGroups"]), err
	})
	return slices.ContainsFunc(groups, func(group Doc) bool { return group["id"] == call.Text("group_id") }), err
}

func join(ctx context.Context, call *Call, user, group string) error {
	return command(ctx, call, "addUserToUserGroup", Doc{"userId": user, "userGroupId": group})
}

// leave succeeds where the user or the group is gone.
func leave(ctx context.Context, call *Call, user, group string) error {
	err := command(ctx, call, "removeUserFromUserGroup", Doc{"userId": user, "userGroupId": group})
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}
