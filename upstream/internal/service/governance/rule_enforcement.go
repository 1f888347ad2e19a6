package governance

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = declare(Resource{
	Name:   "harness_governance_rule_enforcement",
	Doc:    "Runs cloud governance rules against accounts and regions on a schedule.",
	Family: harness.NG.Paged(client.Paging{}).AlsoMissing(400, "No such rule enforcement"),
	// A read names most things differently from a write.
	Fields: func() Fields {
		return Fields{
			harness.Name().ReadFrom("name", "enforcementName"),
			String("rule_ids", "IDs of the rules to run.").List().Always().Unordered().Via(idsOfNames).RefersTo("governance_rule"),
			String("rule_set_ids", "IDs of the rule sets to run.").List().Always().Unordered().Via(idsOfNames).RefersTo("governance_rule_set").
				Wire("ruleSetIDs").ReadFrom("ruleSetIDs", "ruleSetIds"),
			String("execution_schedule", "When it runs, as a cron expression that begins with the seconds.").Required().
				ReadFrom("executionSchedule", "schedule"),
			String("execution_timezone", "Time zone of the schedule.").Required(),
			String("target_accounts", "Accounts, subscriptions or projects to run against.").List().Required().Unordered().
				ReadFrom("targetAccounts", "accounts"),
			String("target_regions", "Regions to run in. AWS and Azure need at least one, and GCP takes none.").
				List().Always().Unordered().Masked().ReadFrom("targetRegions", "regions"),
			Bool("is_enabled", "Whether the schedule is active.").Default(true),
			Bool("is_dry_run", "Whether it only reports, and takes none of the rules' actions.").Default(false),
		}
	},
	Rule: func(values Doc) error {
		if tree.IsZero(values["rule_ids"]) && tree.IsZero(values["rule_set_ids"]) {
			return Warning("the enforcement runs no rule: set `rule_ids` or `rule_set_ids`")
		}
		if cloud := values["cloud_provider"]; (cloud == "AWS" || cloud == "AZURE") && tree.IsZero(values["target_regions"]) {
			return Warning(fmt.Sprintf("`target_regions` needs at least one region when `cloud_provider` is %s", cloud))
		}
		if values["cloud_provider"] == "GCP" && !tree.IsZero(values["target_regions"]) {
			return Warning("`target_regions` has no effect when `cloud_provider` is GCP")
		}
		return nil
	},
}, enforcements(), "enforcement_id", func() Fields {
	return Fields{
		String("rule_ids", "Names of the rules that it runs, by ID.").Map().Output(),
		String("rule_set_ids", "Names of the rule sets that it runs, by ID.").Map().Output(),
	}
})

func enforcements() objects {
	rest := routes("enforcement", "ruleEnforcement")
	rest.All = "GET " + root + "enforcement/list"
	return objects{rest, func(ctx context.Context, call *Call) (Doc, error) {
		details, err := call.Fetch(ctx, "GET "+root+"enforcement/details?enforcementId={id}", nil)
		if details != nil {
			details["uuid"] = call.ID
		}
		return details, err
	}}
}

// idsOfNames also reads a map from IDs to names, which is what the details hold in place of a list.
var idsOfNames = Convert{From: func(raw any) any {
	if names, isMap := raw.(Doc); isMap {
		return tree.List(slices.Sorted(maps.Keys(names)))
	}
	return raw
}}
