package upgrade

import (
	"strings"
	"testing"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/vendored/opentofu/configs/configschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/zclconf/go-cty/cty"

	"github.com/pulumi/pulumi-harness/patches"
)

// attributes reads "path type flags; ...".
func attributes(t *testing.T, text string) patches.Attributes {
	all := patches.Attributes{}
	for entry := range strings.SplitSeq(text, "; ") {
		if path, flags, ok := strings.Cut(entry, " "); ok {
			var a patches.Attribute
			require.NoError(t, a.UnmarshalText([]byte(flags)))
			all[path] = a
		}
	}
	return all
}

func TestBeyond(t *testing.T) {
	ours := attributes(t, "a string required; b int computed; c string optional; "+
		"d list(block) optional; d.e int optional; f string optional")
	theirs := attributes(t, "a string optional; b number optional computed; c string optional sensitive; "+
		"d list(block) optional; d.e number required; d.token string optional; d.token_ref string optional; "+
		"f list(block) optional; f.g string optional; h unsupported optional; pem string computed")
	assert.Equal(t, attributes(t, "a string optional; b number optional computed; c string optional sensitive; "+
		"d.token string optional sensitive; d.token_ref string optional; pem string computed sensitive"),
		beyond(ours, theirs, attributes(t, "tls.pem string optional sensitive")))
}

func TestBreaks(t *testing.T) {
	const block = "a list(block) optional max=1; a.b string optional"
	const many = "a set(block) optional"
	for name, c := range map[string]struct{ ours, patch, previous, next, want string }{
		"removed":            {block, "", block, "", "`a` is removed"},
		"removed inside":     {block, "", block, "a list(block) optional max=1", "`a.b` is removed"},
		"removed patch":      {"", "a string optional", "a string optional", "", "`a` is removed"},
		"our own addition":   {"a bool optional computed", "", "", "", ""},
		"never offered":      {"", "", "a string optional", "", ""},
		"retyped":            {"a int optional", "", "a number optional", "a string optional", "`a` is retyped from number to string"},
		"int is a number":    {"a int optional", "", "a number optional", "a number optional", ""},
		"required":           {"a bool optional", "", "a bool optional", "a bool required", "`a` is newly required"},
		"always required":    {"a bool optional", "", "a bool required", "a bool required", ""},
		"required by us too": {"a bool required", "", "a bool optional", "a bool required", ""},
		"required again":     {"a bool required", "a bool optional", "a bool optional", "a bool required", "`a` is newly required"},
		"new and required":   {"", "", "", "a bool required", "`a` is new and required"},
		"in a new block":     {"", "", "", "a set(block) optional; a.b bool required", ""},
		"now an output":      {"a bool optional", "", "a bool optional", "a bool computed", "`a` is no longer an input"},
		"limited":            {many, "", many, many + " max=2", "`a` is newly limited to 2"},
		"ours stays single":  {block, "", block, "a list(block) optional; a.b string optional", ""},
		"patch grows":        {"", block, block, "a list(block) optional; a.b string optional", "`a` is retyped from one item to a list"},
	} {
		got := breaksOf(entity{resource, "r"}, attributes(t, c.ours), attributes(t, c.patch),
			attributes(t, c.previous), attributes(t, c.next))
		assert.Equal(t, c.want, strings.TrimPrefix(strings.Join(got, "\n"), "resource `r`: "), name)
	}
}

func TestFactsOfEveryProtocolShapeSurviveTheRecord(t *testing.T) {
	object := cty.Object(map[string]cty.Type{"x": cty.Map(cty.List(cty.Number))})
	inner := map[string]*configschema.Attribute{"y": {Type: cty.Bool, Required: true, WriteOnly: true}}
	got := patches.Attributes{}
	addBlock(got, &configschema.Block{
		Attributes: map[string]*configschema.Attribute{
			"a":   {Type: cty.Set(object), Computed: true},
			"a_b": {Type: cty.Map(object), Optional: true},
			"c":   {NestedType: &configschema.Object{Nesting: configschema.NestingSingle, Attributes: inner}, Optional: true},
			"d":   {Type: cty.DynamicPseudoType, Optional: true},
		},
		BlockTypes: map[string]*configschema.NestedBlock{
			"e":        {Nesting: configschema.NestingSet, MinItems: 1, MaxItems: 3},
			"timeouts": {Nesting: configschema.NestingSingle},
		},
	}, "")
	assert.Equal(t, attributes(t, "a set(block) computed; a.x map(list(number)) computed; a_b unsupported optional; "+
		"c list(block) optional max=1; c.y bool required write-only; d unsupported optional; e set(block) required max=3"), got)

	all := facts{{dataSource, "harness_a"}: got, {resource, "harness_b"}: {}}
	read, err := parseRecord(all.record())
	require.NoError(t, err)
	assert.Equal(t, all, read)
}

func TestVersionOf(t *testing.T) {
	for _, c := range [][3]string{
		{"x/terraform-provider-harness_v0.46.1_x5", "", "0.46.1"}, {"terraform-provider-harness_v1.0.0-rc.1.exe", "", "1.0.0-rc.1"},
		{"terraform-provider-harness_v0.46.1", " v0.47.0", "0.47.0"}, {"provider", "", ""},
	} {
		got, err := versionOf(c[0], c[1])
		require.NoError(t, err)
		assert.Equal(t, c[2], got)
	}
	_, err := versionOf("provider", "latest")
	assert.ErrorContains(t, err, "must be like 0.45.0")
}
