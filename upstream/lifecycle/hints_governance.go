package lifecycle

var _ = hint("harness_governance_rule_enforcement", Hints{
	Keep:          []string{"target_regions"},
	LookupDiffers: []string{"rule_ids", "rule_set_ids"},
})
