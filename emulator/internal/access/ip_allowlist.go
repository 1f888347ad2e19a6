package access

import (
	"net/netip"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var ipAllowlist = &kit.Collection{
	Family: kit.V1, Kind: "ip_allowlist", Wrapper: "ip_allowlist_config",
	Path:     "/v1/ip-allowlist",
	Required: []string{"name", "ip_address"},
	Defaults: kit.Doc{"enabled": false},
	Prepare: func(_ *kit.Call, r, _ *kit.Record) error {
		if len(kit.Items(r.Data, "allowed_source_type")) == 0 {
			r.Data["allowed_source_type"] = []any{"API", "UI"} // IPAllowlistEntity
		}
		text := kit.Text(r.Data, "ip_address")
		_, notAddress := netip.ParseAddr(text)
		if _, notRange := netip.ParsePrefix(text); notAddress != nil && notRange != nil {
			return kit.Invalid("ip_address [%s] is neither an address nor a CIDR range", text)
		}
		return nil
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		return kit.Doc{"ip_allowlist_config": r.Data, "created": r.CreatedAt, "updated": r.UpdatedAt}
	},
}

func init() { ipAllowlist.Serve() }
