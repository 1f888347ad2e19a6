package connector

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = connector("terraform_cloud", "TerraformCloud", "Connects Harness to Terraform Cloud or Terraform Enterprise.",
	ByIdentifier("execute_on_delegate"), func() Fields {
		return Fields{
			serverURL("the service").Wire("terraformCloudUrl"),
			delegateSelectors(),
			executeOnDelegate().Computed().Implied(true),
			Block("credentials", "How to sign in.",
				Const("type", "ApiToken"),
				Block("api_token", "Sign in with a user's or a team's token.", apiTokenRef().Wire("apiToken")).Required().Wire("spec"),
			).Required().Wire("credential"),
		}
	})
