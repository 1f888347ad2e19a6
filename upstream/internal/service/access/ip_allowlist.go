package access

import (
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:   "harness_platform_ip_allowlist",
	Doc:    "An entry of the account's IP allowlist. Once any entry is enabled, Harness turns away the addresses that none allows.",
	Family: V1,
	Fields: func() Fields {
		return Fields{
			AnyIdentifier(), Name(), Description(), Tags(),
			String("ip_address", "An IP address, or a range in CIDR notation.").Required(),
			filledIn(Enum("allowed_source_type", "The kinds of access that it allows. If unset, both.", "UI", "API").Set(),
				func(held any) bool { return len(tree.Texts(held, "")) == 2 }),
			Bool("enabled", "Whether it is in force."),
			Int("created", "When it was created, in milliseconds since 1970.").Output(),
			Int("updated", "When it last changed, in milliseconds since 1970.").Output(),
		}
	},
	API:            Routes("/v1/ip-allowlist/{id}").With(REST{Wrap: "ip_allowlist_config"}),
	Import:         "{identifier}",
	SetAfterCreate: []string{"allowed_source_type"},
})
