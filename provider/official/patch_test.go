package official

import (
	"encoding/json"
	"testing"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/patches"
)

func nextPatches(t *testing.T) (set patches.Set) {
	require.NoError(t, json.Unmarshal([]byte(`{
		"resources": {
			"harness_box": {"attributes": {
				"name": "string optional", "finish": "string optional", "lid.hinges": "int optional", "note": "string optional sensitive"
			}},
			"harness_barrel": {"token": "harness:index/barrel:Barrel", "attributes": {
				"name": "string required", "motto": "string optional", "finish": "string optional", "size": "int optional",
				"tags": "set(string) optional", "maker": "string computed",
				"lid": "list(block) optional max=1", "lid.colour": "string optional", "lid.hinges": "int optional"
			}}
		},
		"dataSources": {"harness_barrel": {"attributes": {"name": "string optional", "maker": "string computed"}}}
	}`), &set))
	return set
}

func throughNextRelease(t *testing.T) *stack {
	t.Setenv(roleVar, nextSide)
	return mustOpen(t, t.TempDir(), self(t), nextPatches(t))
}

func TestPatchesAreLazyAndValid(t *testing.T) {
	p := toy(ourSide)
	own := p.ResourcesMap[box].SchemaFunc
	built := false
	p.ResourcesMap[box].SchemaFunc = func() map[string]*schema.Schema { built = true; return own() }
	Wrap(p, nil).Patch(nextPatches(t))
	assert.False(t, built)
	require.NoError(t, p.InternalValidate())
	assert.True(t, p.ResourcesMap[box].SchemaMap()["note"].Sensitive)
	assert.False(t, own()["note"].Sensitive)
	assert.NotContains(t, own()["lid"].Elem.(*schema.Resource).SchemaMap(), "hinges")
}

func TestWithoutAReleaseAPatchFailsAtPreview(t *testing.T) {
	s := mustOpen(t, t.TempDir(), "", nextPatches(t))
	for want, config := range map[string]object{
		"setting `finish` in harness_box":     {"name": "a", "finish": "gloss"},
		"setting `lid.hinges` in harness_box": {"name": "a", "lid": []any{object{"hinges": 3}}},
		"leaving out `name` in harness_box":   {},
	} {
		_, err := s.plan(t.Context(), box, nil, config)
		assert.ErrorContains(t, err, want+" "+needsRelease)
	}
	_, err := s.plan(t.Context(), barrel, nil, object{"name": "a"})
	assert.ErrorContains(t, err, "harness_barrel "+needsRelease)
	_, err = s.lookUp(t, barrel, object{"name": "a"})
	assert.ErrorContains(t, err, "harness_barrel "+needsRelease)
	s.mustUp(t, box, nil, fullBox(nil))
}

func TestAPatchedAttribute(t *testing.T) {
	s := throughNextRelease(t)
	state := s.mustUp(t, box, nil, fullBox(nil))
	assert.Equal(t, "matt", values(t, state)["finish"])
	assert.Equal(t, "same", s.step(t, box, state, fullBox(nil)), "the release's defaults are no change")
	assert.Equal(t, "same", mustOpen(t, s.server, "", nextPatches(t)).step(t, box, state, fullBox(nil)))
	assert.Equal(t, "replace", s.step(t, box, state, fullBox(object{"lid": []any{object{"colour": "red", "hinges": 3}}})))

	state = s.mustUp(t, box, state, fullBox(object{"finish": "gloss"}))
	assert.Equal(t, "gloss", s.held(t, "a")["finish"])
	assert.Equal(t, "update", s.step(t, box, state, fullBox(nil)))
	s.mustUp(t, box, state, fullBox(nil))
	assert.Equal(t, "matt", s.held(t, "a")["finish"])
}

func TestAPatchedResourceFollowsTheReleasesPlan(t *testing.T) {
	s := throughNextRelease(t)
	config := func(name, motto, colour string) object {
		return object{"name": name, "motto": motto, "tags": []any{"x"}, "lid": []any{object{"colour": colour}}}
	}
	state := s.mustUp(t, barrel, nil, config("a", "roll", "red"))
	assert.Subset(t, values(t, state), object{"maker": nextSide, "finish": "matt"})
	assert.Equal(t, "same", s.step(t, barrel, state, config("a", "ROLL", "red")))
	assert.Equal(t, "update", s.step(t, barrel, state, config("a", "rest", "red")))
	assert.Equal(t, "replace", s.step(t, barrel, state, config("b", "roll", "red")))
	assert.Equal(t, "replace", s.step(t, barrel, state, config("a", "roll", "blue")))

	found, err := s.lookUp(t, barrel, object{"name": "a"})
	require.NoError(t, err)
	assert.Contains(t, found["maker"], nextSide)
}
