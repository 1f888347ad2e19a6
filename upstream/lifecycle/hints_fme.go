package lifecycle

var (
	_ = hint("harness_fme_api_key", Hints{Skip: map[Step]string{Gone: "a key cannot be read"}})
	_ = hint("harness_fme_environment", Hints{Values: map[string][]any{"name": {"Staging", "Preview"}, "type": {"user", "group"}}})
	_ = hint("harness_fme_environment_segment_keys", Hints{Skip: map[Step]string{Gone: "the list stays, empty"}})
	_ = hint("harness_fme_feature_flag_definition", Hints{Values: map[string][]any{"definition": {
		`{"treatments": [{"name": "on"}, {"name": "off"}], "defaultTreatment": "off",
		  "defaultRule": [{"treatment": "off", "size": 100}]}`,
		`{"treatments": [{"name": "on", "keys": ["a"]}, {"name": "off"}], "defaultTreatment": "off", "trafficAllocation": 50,
		  "defaultRule": [{"treatment": "off", "size": 100}], "rules": [{"buckets": [{"treatment": "on", "size": 100}],
		  "condition": {"combiner": "AND", "matchers": [{"type": "EQUAL_NUMBER", "attribute": "seats", "number": 5}]}}]}`,
	}}})
	_ = hint("harness_fme_rule_based_segment_environment_association", Hints{Values: map[string][]any{"definition_json": {
		`{"excludedKeys": ["b", "a"]}`,
		`{"rules": [{"condition": {"combiner": "AND", "matchers": [{"type": "BOOLEAN", "attribute": "paying", "bool": true}]}}]}`,
	}}})
	_ = hint("harness_fme_traffic_type_attribute", Hints{Values: map[string][]any{"data_type": {"string", "set"}}})

	_ = probe("harness_fme_workspace", Probe{
		Inputs: func(Doc) Doc { return Doc{"org_id": "acme", "project_id": "web"} },
		Want:   map[string]string{"name": "Web", "type": "workspace", "project_id": "web"},
	})
)
