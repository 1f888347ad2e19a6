package firstgen

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var users = userAPI{objects{
	noun: "User", variable: "input", idKey: "id",
	byID: "user(id: %s)", byName: "userByEmail(email: %s)",
	selection: `id name email isEmailVerified isImportedFromIdentityProvider isPasswordExpired isTwoFactorAuthenticationEnabled
		isUserLocked`,
}}

var _ = register(Resource{
	Name: "harness_user",
	Doc:  "A user of the account. Harness sends a new one an invitation by email.",
	Fields: func() Fields {
		return Fields{
			serverID(),
			harness.Name(),
			String("email", "The address with which the user signs in.").Required().Replace().Same(strings.EqualFold).NotInUpdate(),
			String("group_ids", "IDs of user groups that the user joins. Memberships that are made elsewhere are left alone.").
				Set().Wire("userGroupIds").Unreturned().NotInUpdate().RefersTo("user_group"),
			Outputs(
				Bool("is_email_verified", "Whether the user has confirmed the address."),
				Bool("is_imported_from_identity_provider", "Whether the user came from an identity provider."),
				Bool("is_password_expired", "Whether the user must choose a new password."),
				Bool("is_two_factor_auth_enabled", "Whether the user signs in with a second factor.").
					Wire("isTwoFactorAuthenticationEnabled"),
				Bool("is_user_locked", "Whether the user is locked out."),
			),
		}
	},
	API:    users,
	Import: "{email}",
	Unique: []string{"email"},
	Lookup: &Lookup{
		Doc:      "Looks up a user by ID or by email address.",
		Optional: []string{"id", "email"}, Omit: []string{"group_ids"},
		Find: func(ctx context.Context, call *Call) (Doc, error) {
			if call.ID != "" {
				return users.objects.Read(ctx, call)
			} else if call.Text("email") == "" {
				return nil, errors.New("give the user's `id` or `email`")
			}
			return users.Read(ctx, call)
		},
	},
})

// userAPI finds a user by email address, which is all that an import gives.
type userAPI struct{ objects }

func (u userAPI) byEmail(ctx context.Context, call *Call) (Doc, error) {
	return u.byName.find(ctx, call, strings.ToLower(call.Text("email")), u.selection)
}

func (u userAPI) Read(ctx context.Context, call *Call) (Doc, error) {
	doc, err := u.byEmail(ctx, call)
	call.ID = cmp.Or(tree.Text(doc, "id"), call.ID)
	return doc, err
}

func (u userAPI) Search(ctx context.Context, call *Call) ([]Doc, error) {
	return listOfOne(u.byEmail(ctx, call))
}

// Update joins and leaves groups one by one: a whole new list would end the memberships that were made elsewhere.
func (u userAPI) Update(ctx context.Context, call *Call) (Doc, error) {
	doc, err := u.objects.Update(ctx, call)
	if err != nil {
		return nil, err
	}
	before, after := tree.Texts(call.Prior, "group_ids"), tree.Texts(call.Attrs, "group_ids")
	for _, group := range slices.Concat(before, after) {
		switch {
		case !slices.Contains(before, group):
			err = join(ctx, call, call.ID, group)
		case !slices.Contains(after, group):
			err = leave(ctx, call, call.ID, group)
		}
		if err != nil {
			return nil, fmt.Errorf("user group %q: %w", group, MessageOnly(err))
		}
	}
	return doc, nil
}
