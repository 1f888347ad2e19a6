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

// join succeeds where the user is a member already.
func join(ctx context.Context, call *Call, user, group string) error {
	err := changeMembers(ctx, call, "addUserToUserGroup", user, group)
	if failedWith(err, "already exists in the user group") {
		return nil
	}
	return err
}

// leave succeeds where the user, the group or the membership is gone.
func leave(ctx context.Context, call *Call, user, group string) error {
	err := changeMembers(ctx, call, "removeUserFromUserGroup", user, group)
	if errors.Is(err, ErrNotFound) || failedWith(err, "No user with id") {
		return nil
	}
	return err
}

// changeMembers takes turns: Harness reads and rewrites the whole list of members, so one of two writes at once would be lost.
func changeMembers(ctx context.Context, call *Call, mutation, user, group string) error {
	unlock, err := call.Lock(ctx, "firstgen members "+group)
	if err != nil {
		return err
	}
	defer unlock()
	return command(ctx, call, mutation, Doc{"userId": user, "userGroupId": group})
}
