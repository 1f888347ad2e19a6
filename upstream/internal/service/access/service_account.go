package access

import (
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var _ = Register(Resource{
	Name:   "harness_platform_service_account",
	Doc:    "A service account: a principal for programs, which holds API keys and gets roles as a user does.",
	Family: NG.AlsoMissing(400, "doesn't exist"),
	Fields: func() Fields {
		return Fields{
			Entity(), accountID(), AnyScope(),
			String("email", "Address that stands for it in audit trails.").Required().Same(strings.EqualFold),
		}
	},
	API: Routes("/ng/api/serviceaccount/{id}?{scope}").With(REST{
		Get:    "GET /ng/api/serviceaccount/aggregate/{id}?{scope}",
		All:    "GET /ng/api/serviceaccount/aggregate?{scope}",
		Unwrap: "serviceAccount",
	}),
	Import: ImportAnyScope,
	Lookup: ByIdentifierOrName(),
})
