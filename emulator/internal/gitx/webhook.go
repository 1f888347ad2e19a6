package gitx

import (
	"net/http"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var webhooks = &kit.Collection{
	Family: kit.V1, Kind: "gitx_webhook", IDField: "webhook_identifier",
	Path:     "/v1[scope]/gitx-webhooks",
	Required: []string{"webhook_name", "connector_ref", "repo_name"},
	Prepare: func(_ *kit.Call, r, old *kit.Record) error {
		if old == nil {
			r.Data["is_enabled"] = true // only an update takes it
		} else if r.Data["is_enabled"] == nil {
			r.Data["is_enabled"] = old.Data["is_enabled"]
		}
		return nil
	},
	Reply: func(c *kit.Call, r *kit.Record) any {
		if c.Request.Method != http.MethodGet {
			return kit.Doc{"webhook_identifier": r.ID}
		}
		return r.Data
	},
}

func init() { webhooks.Serve() }
