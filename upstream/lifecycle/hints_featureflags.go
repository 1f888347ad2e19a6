package lifecycle

import "github.com/pulumi/pulumi-harness/upstream/internal/tree"

var _ = hint("harness_platform_feature_flag", Hints{
	Values: map[string][]any{
		"default_on_variation": {"first", "second"}, "default_off_variation": {"second", "first"}, "state": {"on", "off"},
	},
	Adjust: func(config Doc, _ bool) {
		for i, variation := range tree.Objects(config, "variation") {
			variation["identifier"] = []string{"first", "second"}[i]
		}
	},
})
