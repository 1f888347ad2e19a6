package lifecycle

import (
	"maps"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = hint("harness_platform_notification_rule", Hints{Values: map[string][]any{
	"request.type":                     {"ServiceLevelObjective"},
	"request.conditions.type":          {"ErrorBudgetRemainingPercentage", "ErrorBudgetBurnRate"},
	"request.conditions.spec":          {`{"threshold":25}`, `{"lookBackDuration":"30m","threshold":2}`},
	"request.notification_method.type": {"Slack", "PagerDuty"},
	"request.notification_method.spec": {`{"webhookUrl":"https://hooks.example.com/one"}`, `{"integrationKey":"example-key"}`},
}, Keep: []string{"request", "request.conditions.spec", "request.notification_method.spec"}})

var _ = hint("harness_platform_monitored_service", Hints{Values: map[string][]any{
	"request.health_sources.type": {"ErrorTracking", "Splunk"},
	"request.health_sources.spec": {
		`{"connectorRef":"errors","feature":"Errors"}`,
		`{"connectorRef":"splunk","feature":"Logs","queries":[{"name":"all","query":"*","serviceInstanceIdentifier":"host"}]}`,
	},
	"request.change_sources.type":     {"K8sCluster", "PagerDuty"},
	"request.change_sources.spec":     {`{"connectorRef":"cluster"}`, `{"connectorRef":"pager","pagerDutyServiceId":"P1"}`},
	"request.change_sources.category": {"Infrastructure", "Alert"},
	"request.dependencies.type":       {"KUBERNETES"},
	"dependency_metadata":             {`{"namespace":"web","workload":"cart"}`, `{"namespace":"shop","workload":"till"}`},
}, Keep: []string{"request"}, Prepare: provideRules, Adjust: func(config Doc, _ bool) {
	// No update changes these.
	maps.Copy(tree.Object(config["request"]), Doc{
		"type": "Infrastructure", "service_ref": "cart", "environment_ref": "production",
		"environment_ref_list": []any{"production", "staging"}, "template_ref": "monitoring", "version_label": "v1",
	})
}})

var _ = hint("harness_platform_slo", Hints{Values: map[string][]any{
	"request.type":            {"Simple"},
	"request.slo_target.type": {"Rolling", "Calender"},
	"request.slo_target.spec": {`{"periodLength":"7d"}`, `{"spec":{"dayOfMonth":5},"type":"Monthly"}`},
}, Keep: []string{"request"}, Prepare: provideRules})

// provideRules puts back a notification rule that went with an earlier configuration, which the official provider lets happen.
func provideRules(server *emulator.Server, config Doc) {
	for _, ref := range tree.Objects(config, "request.notification_rule_refs") {
		id := tree.Text(ref, "notification_rule_ref")
		if _, found := server.Object("notification_rule", "acme", "web", id); !found {
			server.Put(emulator.Object{Kind: "notification_rule", Org: "acme", Project: "web", ID: id, Data: Doc{"identifier": id}})
		}
	}
}
