package lifecycle

import (
	"regexp"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// chaosInputs makes a lookup's inputs of the state's attributes, and gives it the ID under idAs, if that is named.
func chaosInputs(idAs string, names ...string) func(Doc) Doc {
	return func(state Doc) Doc {
		inputs := Doc{}
		for _, name := range names {
			if !tree.IsZero(state[name]) {
				inputs[name] = state[name]
			}
		}
		if idAs != "" {
			inputs[idAs] = state["id"]
		}
		return inputs
	}
}

var chaosGuardID = regexp.MustCompile(`tf-(condition|rule)-\d+`)

func conditionHints(idAs string) Hints {
	return Hints{Random: chaosGuardID, LookupInputs: chaosInputs(idAs, "org_id", "project_id")}
}

func ruleHints(idAs string) Hints {
	h := conditionHints(idAs)
	// The example's condition has another ID on each emulator.
	h.Prepare = func(server *emulator.Server, config Doc) {
		for _, id := range append(tree.Texts(config, "condition_ids"), "nights", "weekends") {
			server.Put(emulator.Object{Kind: "chaos_condition", Org: "acme", Project: "web", ID: id, Data: Doc{"conditionId": id, "name": id}})
		}
	}
	h.Apart = [][]string{{"time_windows.duration"}, {"time_windows.end_time"}}
	h.Values = map[string][]any{
		"duration": {"30m", "2h"}, "end_time": {3_600_000, 7_200_000},
		"condition_ids": {[]any{"nights"}, []any{"weekends", "nights"}},
	}
	h.Adjust = func(config Doc, _ bool) {
		if window := tree.Object(config["time_windows"]); window["end_time"] == nil && window["duration"] == nil {
			window["duration"] = "1h"
		}
	}
	return h
}

var (
	_ = hint("harness_chaos_security_governance_condition", conditionHints("id"))
	_ = hint("harness_chaos_security_governance_condition_v3", conditionHints("identity"))
	_ = hint("harness_chaos_security_governance_rule", ruleHints("id"))
	_ = hint("harness_chaos_security_governance_rule_v3", ruleHints("identity"))
	_ = hint("harness_chaos_experiment", Hints{
		Keep:   []string{"hub_org_id", "hub_project_id"},
		Values: map[string][]any{"import_type": {"REFERENCE"}},
		Skip:   map[Step]string{Update: "An experiment made from a template cannot be edited."},
	})
	_ = hint("harness_chaos_hub", Hints{LookupDiffers: []string{"is_default"}})
	_ = hint("harness_chaos_hub_sync", Hints{Skip: map[Step]string{Gone: "A sync cannot be undone."}})
	_ = hint("harness_chaos_image_registry", Hints{
		Keep: []string{"registry_account", "secret_name"}, // an import takes its ID from the first
		Skip: map[Step]string{Gone: "The API cannot delete the setting."},
	})
	_ = hint("harness_chaos_infrastructure_v2", Hints{
		// Where Harness names no registry, the resource shows the usual one and the lookup none, as in the official provider.
		LookupDiffers: []string{"identifier", "image_registry"},
		Values: map[string][]any{
			"infra_type": {"KUBERNETESV2"}, "infra_scope": {"CLUSTER"}, "discovery_agent_id": {"cluster"},
			"volumes.name": {"scratch", "cache"}, "size_limit": {"1Gi", "2Gi"},
		},
	})
	_ = hint("harness_service_discovery_agent", Hints{
		LookupInputs: chaosInputs("", "org_identifier", "project_identifier", "environment_identifier", "identity"),
		Values:       map[string][]any{"permanent_installation": {true}, "webhook_url": {"https://hooks.example.com/discovery"}},
	})
	_ = hint("harness_service_discovery_setting", Hints{Skip: map[Step]string{Gone: "A scope always has these settings."}})
)
