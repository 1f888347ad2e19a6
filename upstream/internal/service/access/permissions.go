package access

import (
	"context"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_permissions",
	Doc:    "Lists the permissions that roles of a scope can hold.",
	Family: NG,
	Fields: func() Fields {
		return Fields{
			String("org_id", "Organization whose roles are meant.").Local(),
			String("project_id", "Project whose roles are meant.").Local(),
			Outputs(Blocks("permissions", "The permissions.", Object("permission",
				String("identifier", "What a role lists."),
				String("name", "Name shown in Harness."),
				String("status", `Stage of its life, such as "ACTIVE" or "DEPRECATED".`),
				String("resource_type", "Kind of thing that it is about."),
				String("action", "What it allows on that kind."),
				String("allowed_scope_levels", "Scopes at which it can be granted.").Set(),
				Bool("include_in_all_roles", "Whether every role has it."),
			)).Set()),
		}
	},
	ServerID: "id",
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		permissions, err := call.Value(ctx, "GET /authz/api/permissions?{scope}", nil)
		scope := call.Account() + call.Text("org_id") + call.Text("project_id")
		return Doc{"id": schema.HashString(scope), "permissions": permissions}, err
	}},
})
