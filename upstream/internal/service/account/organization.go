package account

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_organization",
	Doc:    "An organization: a group of projects that share access rules, connectors and secrets.",
	Family: NG,
	Fields: func() Fields { return Fields{Entity()} },
	API: REST{
		Post:   "POST /ng/api/organizations",
		Get:    "GET /ng/api/organizations/{id}",
		Put:    "PUT /ng/api/organizations/{id}",
		Remove: "DELETE /ng/api/organizations/{id}",
		All:    "GET /ng/api/organizations",
		Wrap:   "organization",
	},
	Import: "{identifier}",
	Lookup: &Lookup{Optional: []string{"identifier", "name"}},
})
