package lifecycle

var _ = hint("harness_autostopping_schedule", Hints{Values: map[string][]any{
	"starting_from": {"2030-01-02 03:04:05", "2030-02-01 00:00:00"},
	"ending_on":     {"2031-01-02 03:04:05", "2031-02-01 00:00:00"},
	"start_time":    {"08:30", "00:00"},
	"end_time":      {"18:00", "24:00"},
	"rules":         {[]any{7}, []any{9, 8}},
}})

// The official provider refuses an alert that watches no rule.
var _ = hint("harness_autostopping_alert", Hints{Adjust: func(config Doc, _ bool) {
	if config["rule_id_list"] == nil {
		config["applicable_to_all_rules"] = true
	}
}})

var _ = hint("harness_autostopping_azure_gateway", Hints{Keep: []string{"subnet_id", "frontend_ip", "sku_size"}})

var _ = hint("harness_cluster_orchestrator_config", Hints{
	Values: map[string][]any{
		"ondemand_replica_percentage": {20, 45}, "window_type": {"Custom", "Never"},
		"start_time": {"08:30", "01:00"}, "end_time": {"18:00", "05:15"},
	},
	Skip: map[Step]string{Gone: "an orchestrator's settings cannot be deleted"},
})

var _ = probe("harness_autostopping_rules", Probe{
	Example: "harness_autostopping_rule_rds",
	Inputs:  func(Doc) Doc { return Doc{"kind": "database", "name": "^staging-"} },
	Want:    map[string]string{"rules.id": "1", "rules.name": "staging-orders", "rules.cloud_connector_id": "aws_staging"},
})
