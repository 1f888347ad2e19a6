package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("spot", "Spot", "Connects Harness to Spot, to deploy to Elastigroups.", ByIdentifier(), func() Fields {
	return Fields{
		Const("credential.type", "PermanentTokenConfig"),
		Block("permanent_token", "Sign in with a permanent token.",
			textOrRef("spot_account_id", "Spot account's ID"),
			apiTokenRef(),
			delegateSelectors().Wire("^^delegateSelectors"),
			executeOnDelegate().Default(true).Wire("^^executeOnDelegate"),
		).Required().Wire("credential.spec"),
	}
})
