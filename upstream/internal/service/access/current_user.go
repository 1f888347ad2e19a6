package access

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_current_user",
	Doc:    "Describes the user who owns the provider's API key.",
	Family: NG,
	Fields: func() Fields {
		return Fields{Outputs(
			String("uuid", "The user's ID."),
			String("name", "The person's name."),
			String("email", "The person's email address."),
			String("token", "The user's session token, if Harness returns one.").Secret(),
			String("default_account_id", "Account that opens at sign-in."),
			String("intent", "Module that the user signed up for."),
			String("signup_action", "How the user signed up."),
			String("edition", "Edition that the user signed up for."),
			String("billing_frequency", "Billing period that the user signed up for."),
			Bool("admin", "Whether the user is an administrator."),
			Bool("is_two_factor_auth_enabled", "Whether signing in takes a second factor.").Wire("twoFactorAuthenticationEnabled"),
			Bool("email_verified", "Whether the address has been confirmed."),
			Bool("locked", "Whether the user is locked out."),
		)}
	},
	ID: "{uuid}",
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		return call.Fetch(ctx, "GET /ng/api/user/currentUser", nil)
	}},
})
