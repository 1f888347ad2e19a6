package featureflags

import (
	"context"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_feature_flag_target",
	Doc:    "A target: a user, application or system for which feature flags are evaluated.",
	Family: Plain,
	Fields: func() Fields {
		return Fields{
			audience(), accountID(), OrgID().Required().Wire("org"),
			String("attributes", "Facts about it that rules can test.").Map().Computed().Replace().Always(),
		}
	},
	API: targets{REST{
		Post:   "POST /cf/admin/targets?orgIdentifier={org_id}",
		Get:    "GET /cf/admin/targets/{id}" + inEnvironment,
		Put:    "PUT /cf/admin/targets/{id}" + inEnvironment,
		Remove: "DELETE /cf/admin/targets/{id}" + inEnvironment,
	}},
	Import: importInEnvironment,
	Reread: true,

	Address: Address{Parents: Parents{"platform_environment": "environment"}},
})

type targets struct{ REST }

func (t targets) Read(ctx context.Context, call *Call) (Doc, error) {
	return readInEnvironment(ctx, call, t.REST)
}
