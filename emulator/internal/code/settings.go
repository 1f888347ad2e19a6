package code

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var webhooks = repoSetting("webhooks", kit.Collection{
	Kind:     "repo_webhook",
	Required: []string{"url"},
	Defaults: kit.Doc{"enabled": false, "insecure": false, "triggers": []any{}},
	// A repeated trigger is kept once (harness/harness, app/services/webhook/common.go).
	Prepare: func(_ *kit.Call, r, _ *kit.Record) error {
		seen := map[string]bool{}
		r.Data["triggers"] = slices.DeleteFunc(kit.Items(r.Data, "triggers"), func(item any) bool {
			trigger := fmt.Sprint(item)
			repeated := seen[trigger]
			seen[trigger] = true
			return repeated
		})
		return nil
	},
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
		normalizePullRequest(kit.Child(r.Data, "definition.pullreq"))
		return nil
	},
	Reply: func(_ *kit.Call, r *kit.Record) any { return withCreatorAndTimes(r, kit.Doc{"id": principal}) },
})

// normalizePullRequest follows harness/harness, app/services/protection/verify_pullreq.go. The required checks also go
// by an older name, which counts when the newer one has none.
func normalizePullRequest(demands kit.Doc) {
	checks := kit.Items(demands, "status_checks.require_identifiers")
	if len(checks) == 0 {
		checks = kit.Items(demands, "status_checks.require_uids")
	}
	demands["status_checks"] = kit.Doc{"require_identifiers": checks, "require_uids": checks}
	slices.SortFunc(kit.Items(demands, "merge.strategies_allowed"), func(a, b any) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
}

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
