package code

import (
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var webhooks = repoSetting("webhooks", kit.Collection{
	Kind:     "repo_webhook",
	Required: []string{"url"},
	Defaults: kit.Doc{"enabled": false, "insecure": false, "triggers": []any{}},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		r.Data["has_secret"] = kit.Text(r.Data, "secret") != ""
		delete(r.Data, "secret")
		return withCreatorAndTimes(r, principal)
	},
})

var rules = repoSetting("rules", kit.Collection{
	Kind: "repo_rule",
	Defaults: kit.Doc{
		"state": "active", "type": "branch", "pattern": kit.Doc{}, "definition.bypass": kit.Doc{}, "definition.lifecycle": kit.Doc{},
		"definition.pullreq.approvals": kit.Doc{}, "definition.pullreq.comments": kit.Doc{},
		"definition.pullreq.merge": kit.Doc{}, "definition.pullreq.status_checks": kit.Doc{},
	},
	Prepare: func(_ *kit.Call, r, _ *kit.Record) error {
		if state := kit.Text(r.Data, "state"); !slices.Contains([]string{"active", "monitor", "disabled"}, state) {
			return kit.Invalid("rule state [%s] is invalid", state)
		}
		return nil
	},
	Reply: func(_ *kit.Call, r *kit.Record) any { return withCreatorAndTimes(r, kit.Doc{"id": principal}) },
})

func init() {
	webhooks.Serve()
	rules.Serve()
}

func repoSetting(name string, col kit.Collection) *kit.Collection {
	col.Family, col.Parent, col.ParentParam = code, repos, "repo"
	col.Path = "/code/api/v1/repos/{repo}/" + name
	col.Routes.Update = "PATCH " + col.Path + "/{id}"
	return &col
}
