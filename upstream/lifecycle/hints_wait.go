package lifecycle

import "regexp"

var _ = hint("harness_time_sleep", Hints{
	Values:   map[string][]any{"create_duration": {"1ms", "2ms"}, "destroy_duration": {"1ms", "2ms"}},
	Triggers: []string{"create_duration", "destroy_duration", "triggers"},
	Random:   regexp.MustCompile(`^[0-9-]{10}T[0-9:.]+Z$`), // the ID is the time
	Skip:     map[Step]string{Gone: "Only state holds it."},
})
