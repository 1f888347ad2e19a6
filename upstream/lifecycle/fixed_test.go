package lifecycle

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// respelled replaces a part of every text in a configuration.
func respelled(value any, from, to string) any {
	switch value := value.(type) {
	case string:
		return strings.Replace(value, from, to, 1)
	case Doc:
		edited := Doc{}
		for key, item := range value {
			edited[key] = respelled(item, from, to)
		}
		return edited
	case []any:
		var edited []any
		for _, item := range value {
			edited = append(edited, respelled(item, from, to))
		}
		return edited
	}
	return value
}

func TestAChangeThatHarnessDoesNotMakeInPlaceWarnsAtPreview(t *testing.T) {
	for _, c := range []struct{ name, from, to, want string }{
		{"governance_rule", "AWS", "GCP", "`cloud_provider` goes from \"AWS\" to \"GCP\""},
		{"platform_monitored_service", "Application", "Infrastructure", "type` goes from"},
		{"platform_slo", "Simple", "Composite", "type` goes from"},
		{"platform_service_account", "@", "2@", "`email` goes from"},
		{"platform_service", "type: Kubernetes", "type: ECS", "service.serviceDefinition.type in `yaml` goes from"},
		{"platform_infrastructure", "deploymentType: Kubernetes", "deploymentType: NativeHelm", "deploymentType in `yaml` goes from"},
		{"platform_template", "type: Wait", "type: Http", "template.spec.type in `template_yaml` goes from"},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newExample(t, c.name)
			state := f.converge(State{}, nil)
			f.plan(state, respelled(f.config, "name: ", "name:  ").(Doc))
			assert.NotContains(t, strings.Join(f.Messages(), "\n"), "in place")

			assert.False(t, f.plan(state, respelled(f.config, c.from, c.to).(Doc)).Replaces)
			f.wantMessage(c.want)
		})
	}
}
