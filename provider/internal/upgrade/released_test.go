package upgrade

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/patches"
)

const (
	schemaFile = "../../cmd/pulumi-resource-harness/schema.json"
	// baselineFile has the form of release.tsv, and holds the facts of our own last release's Pulumi schema.
	baselineFile = "testdata/released-schema.tsv.gz"
)

var recordBaseline = flag.Bool("record", false, "make the present schema the released one")

func TestSchemaKeepsWhatWasReleased(t *testing.T) {
	present := factsOfPackage(t, read(t, schemaFile))
	if *recordBaseline {
		var packed bytes.Buffer
		packer := gzip.NewWriter(&packed)
		_, err := io.WriteString(packer, strings.TrimPrefix(present.record(), recordHeader))
		require.NoError(t, err)
		require.NoError(t, packer.Close())
		require.NoError(t, os.WriteFile(baselineFile, packed.Bytes(), 0o644))
	}
	unpacker, err := gzip.NewReader(strings.NewReader(read(t, baselineFile)))
	require.NoError(t, err)
	text, err := io.ReadAll(unpacker)
	require.NoError(t, err)
	released, err := parseRecord(string(text))
	require.NoError(t, err)
	require.NotEmpty(t, released)
	if breaks := packageBreaks(released, present); len(breaks) > 0 {
		t.Errorf("the schema breaks programs written for the last release (`make schema-baseline` accepts that):\n%s",
			strings.Join(breaks, "\n"))
	}
}

func TestPackageBreaks(t *testing.T) {
	const released = `{
		"provider": {"inputProperties": {"endpoint": {"type": "string"}}},
		"resources": {"R": {
			"inputProperties": {"size": {"type": "integer"}, "logins": {"type": "array", "items": {"$ref": "#/types/Login"}}},
			"requiredInputs": ["size"],
			"properties": {"token": {"type": "string", "secret": true}}, "required": ["token"]}},
		"functions": {"get": {"outputs": {"properties": {"found": {"$ref": "#/types/Found"}}}}},
		"types": {
			"Login": {"properties": {"kind": {"oneOf": [{"type": "string"}, {"$ref": "#/types/Kind"}]}}, "required": []},
			"Found": {"properties": {"at": {"type": "number"}}, "language": {"nodejs": {"requiredOutputs": ["at"]}}},
			"Kind": {"enum": [{"name": "Ssh", "value": "SSH key"}]}}}`
	for _, c := range [][3]string{
		{`"R"`, `"S"`, "inputs `R` is removed; outputs `R` is removed"},
		{`"endpoint"`, `"address"`, "inputs `provider`: `endpoint` is removed"},
		{`"integer"`, `"number"`, "inputs `R`: `size` is retyped from integer to number"},
		{`"type": "array", "items"`, `"additionalProperties"`, "inputs `R`: `logins` is retyped from list(Login) to map(Login)"},
		{`"required": []`, `"required": ["kind"]`, "inputs `Login`: `kind` is newly required"},
		{`["size"]`, `["size", "logins"]`, "inputs `R`: `logins` is newly required"},
		{`, "secret": true`, ``, "outputs `R`: `token` is no longer secret"},
		{`["at"]`, `[]`, "outputs `Found`: `at` may now be absent"},
		{`"Ssh"`, `"Key"`, "inputs `Kind`: `Ssh` is removed"},
		{`"SSH key"`, `"ssh"`, "inputs `Kind`: `Ssh` is retyped from SSH_key to ssh"},
		{`["size"]`, `[]`, ""},
		{`"size": {`, `"color": {"type": "string"}, "size": {"secret": true, `, ""},
	} {
		was, err := parseRecord(factsOfPackage(t, released).record())
		require.NoError(t, err)
		require.Contains(t, released, c[0])
		is := factsOfPackage(t, strings.Replace(released, c[0], c[1], 1))
		breaks := slices.DeleteFunc(packageBreaks(was, is), func(found string) bool {
			return c[0] == `"R"` && !strings.Contains(found, "`R`") // its types go with it
		})
		assert.Equal(t, c[2], strings.Join(breaks, "; "))
	}
}

// packageBreaks lists what a Pulumi schema takes from programs that were written for an earlier one.
func packageBreaks(released, present facts) (breaks []string) {
	for _, e := range sorted(released) {
		if present[e] == nil {
			breaks = append(breaks, e.String()+" is removed")
			continue
		}
		for _, path := range slices.Compact(slices.Sorted(slices.Values(append(paths(released[e]), paths(present[e])...)))) {
			was, is := released[e][path], present[e][path]
			why := change(was, is, false)
			if was.Sensitive && !is.Sensitive {
				why = cmp.Or(why, "is no longer secret")
			}
			if was.Computed && !is.Computed {
				why = cmp.Or(why, "may now be absent")
			}
			if why != "" {
				breaks = append(breaks, fmt.Sprintf("%s: `%s` %s", e, path, why))
			}
		}
	}
	return breaks
}

// A member is what matters here of a resource, a function, a type or a property in a Pulumi schema.
type member struct {
	Type                        string
	Ref                         string `json:"$ref"`
	Secret                      bool
	Items, AdditionalProperties *member
	OneOf                       []member
	Enum                        []struct{ Name, Value any }

	Inputs, Outputs             *member
	InputProperties, Properties map[string]member
	RequiredInputs, Required    []string
	Language                    struct {
		NodeJS struct{ RequiredInputs, RequiredOutputs []string }
	}
}

const inputs, outputs = "inputs", "outputs"

// packageFacts lists inputs and outputs apart, because a type may serve as both and each breaks in its own way.
// An output is Computed if it is always present.
type packageFacts struct {
	facts
	types map[string]member
}

func factsOfPackage(t *testing.T, text string) facts {
	var spec struct {
		Provider                    member
		Resources, Functions, Types map[string]member
	}
	require.NoError(t, json.Unmarshal([]byte(text), &spec))
	p := packageFacts{facts{}, spec.Types}
	spec.Resources["provider"] = spec.Provider
	for token, r := range spec.Resources {
		p.add(entity{inputs, token}, &member{Properties: r.InputProperties, Required: r.RequiredInputs})
		p.add(entity{outputs, token}, &r)
	}
	for token, f := range spec.Functions {
		token += "()" // a type may have the same token
		p.add(entity{inputs, token}, f.Inputs)
		p.add(entity{outputs, token}, f.Outputs)
	}
	return p.facts
}

func (p packageFacts) add(e entity, object *member) {
	if p.facts[e] != nil {
		return
	}
	if p.facts[e] = (patches.Attributes{}); object == nil {
		return
	}
	required := object.Language.NodeJS.RequiredOutputs
	if e.kind == inputs {
		required = object.Language.NodeJS.RequiredInputs
	}
	if required == nil {
		required = object.Required
	}
	for name, property := range object.Properties {
		isInput, isRequired := e.kind == inputs, slices.Contains(required, name)
		p.facts[e][name] = patches.Attribute{
			Type: p.typeOf(e.kind, property), Sensitive: property.Secret,
			Required: isInput && isRequired, Optional: isInput && !isRequired, Computed: !isInput && isRequired,
		}
	}
	// A record divides its columns at spaces and dots.
	word := func(value any) string { return strings.NewReplacer(" ", "_", ".", "_").Replace(fmt.Sprint(value)) }
	for _, choice := range object.Enum {
		p.facts[e][word(cmp.Or(choice.Name, choice.Value))] = patches.Attribute{Type: cmp.Or(word(choice.Value), "_")}
	}
}

func (p packageFacts) typeOf(side string, m member) string {
	// An enumeration stands beside its plain type, so gaining one breaks nothing.
	for _, choice := range m.OneOf {
		p.typeOf(side, choice)
	}
	switch token, isOurs := strings.CutPrefix(m.Ref, "#/types/"); {
	case m.Items != nil:
		return "list(" + p.typeOf(side, *m.Items) + ")"
	case m.AdditionalProperties != nil:
		return "map(" + p.typeOf(side, *m.AdditionalProperties) + ")"
	case m.OneOf != nil:
		return p.typeOf(side, m.OneOf[0])
	case isOurs:
		p.add(entity{side, token}, new(p.types[token]))
		return token
	}
	return cmp.Or(m.Ref, m.Type)
}
