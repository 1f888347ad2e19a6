package iacm

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_workspaces",
	Doc:    "Lists the IaCM workspaces of a project.",
	Family: iacm,
	Fields: func() Fields {
		return Fields{
			ProjectInRoute(),
			String("search_term", "Text that a workspace's name must contain.").Local(),
			Outputs(
				String("identifiers", "Identifiers of the workspaces.").List().ReadFrom("workspaces").Via(Wrapped("identifier")),
				Blocks("workspaces", "The workspaces.",
					AnyIdentifier(), Name(), Description(), OrgID().Wire("org"), ProjectID().Wire("project"),
					String("account_id", "Account that holds it.").Wire("account"),
					String("status", `State of its infrastructure, such as "active" or "inactive".`),
					timestamp("created", "created"), timestamp("updated", "last changed"),
				),
			),
		}
	},
	Lookup: listing("workspaces", workspaceAPI.All+"?searchTerm={search_term}", "{org_id}/{project_id}/[{search_term}]"),
})
