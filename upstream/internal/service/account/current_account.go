package account

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_current_account",
	Doc:    "Gives the account and endpoint that the provider is set up for, without calling Harness.",
	Family: NG,
	Fields: func() Fields {
		return Fields{
			String("id", "The same as `account_id`."),
			String("account_id", "Identifier of the account.").Output(),
			String("endpoint", "Address of the Harness API.").Output(),
		}
	},
	ID: "{account}",
	Lookup: &Lookup{Find: func(_ context.Context, call *Call) (Doc, error) {
		return Doc{"accountId": call.Account(), "endpoint": call.Client.Settings.Endpoint}, nil
	}},
})
