package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/upstream"
)

func TestAnOmittedNameComesFromTheFieldThatGivesIt(t *testing.T) {
	for _, c := range []struct {
		resource string
		inputs   Doc
		want     string
	}{
		{"dashboards", Doc{"title": "Releases: by team", "description": "Weekly"}, "Releases: by team"},
		{"dashboards", Doc{"description": "Weekly"}, ""},
		{"pipeline", Doc{"identifier": "build", "yaml": "pipeline: {name: Build}"}, "Build"},
		{"pipeline", Doc{"identifier": "build", "yaml": "pipeline: {}"}, "build"},
	} {
		name, isGiven := upstream.Find("harness_platform_" + c.resource).DefaultName(c.inputs)
		assert.Equal(t, c.want, name, c.inputs)
		assert.Equal(t, c.want != "", isGiven, c.inputs)
	}
}
