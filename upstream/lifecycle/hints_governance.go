package lifecycle

var _ = hint("harness_governance_rule", Hints{Keep: []string{"cloud_provider"}})

var _ = hint("harness_governance_rule_set", Hints{Keep: []string{"cloud_provider"}})

var _ = hint("harness_governance_rule_enforcement", Hints{
	Keep:          []string{"cloud_provider", "description", "target_regions"},
	LookupDiffers: []string{"rule_ids", "rule_set_ids"},
})
