package firstgen

import (
	"context"
	"errors"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = register(Resource{
	Name: "harness_current_account",
	Doc:  "Gives the account and the endpoint that the provider is set up for. It makes no request.",
	ID:   "{account}",
	Fields: func() Fields {
		return Fields{
			String("id", "The same as `account_id`. A value that is given is ignored."),
			String("account_id", "ID of the account.").Output(),
			String("endpoint", "Address of the Harness API.").Output(),
		}
	},
	Lookup: &Lookup{Find: func(_ context.Context, call *Call) (Doc, error) {
		if call.Account() == "" {
			return nil, errors.New("no account is set: set harness:accountId or HARNESS_ACCOUNT_ID")
		}
		return Doc{"accountId": call.Account(), "endpoint": call.Client.Settings.Endpoint}, nil
	}},
})
