package schemagen

import (
	"path"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

// choice is an input with allowed values.
type choice struct {
	resource, owner, property string
	description               string
	values                    []string
	// inputs are the sets of members in which the property stands.
	inputs []properties
}

// offerEnums lets each choice take an enum as well as a string. It writes what the bridge does for `Type: "string"`
// with `AltTypes`, but after the types have their final names.
func (g *generator) offerEnums() {
	taken := map[string]bool{}
	for _, tokens := range [][]string{sortedKeys(g.spec.Types), sortedKeys(g.spec.Resources)} {
		for _, token := range tokens {
			// The SDKs derive these further names from each resource and type.
			for _, suffix := range []string{"", "Args", "ArgsDict", "State"} {
				taken[path.Dir(token)+typeName(token)+suffix] = true
			}
		}
	}
	owners := map[string]string{}
	for _, c := range g.choices {
		name := c.owner + upperFirst(c.property)
		for key := path.Dir(c.resource) + name; taken[key] || owners[key] != "" && owners[key] != c.owner; key += "Value" {
			name += "Value"
		}
		owners[path.Dir(c.resource)+name] = c.owner
		token, members := siblingToken(c.resource, name), enumMembers(c.values)
		if _, declared := g.spec.Types[token]; !declared && len(members) > 0 && c.accept(token) {
			g.spec.Types[token] = schema.ComplexTypeSpec{
				ObjectTypeSpec: schema.ObjectTypeSpec{Type: "string", Description: c.description},
				Enum:           members,
			}
		}
	}
}

// accept makes the property take the enum, and reports whether it is a string input or a list of them.
func (c choice) accept(enum string) (accepted bool) {
	for _, members := range c.inputs {
		property := members[c.property]
		if element := elementOf(&property.TypeSpec); element.Type == "string" && property.AdditionalProperties == nil {
			element.OneOf = []schema.TypeSpec{{Type: "string"}, {Type: "string", Ref: typeRef + enum}}
			members[c.property], accepted = property, true
		}
	}
	return accepted
}

// symbols names what would otherwise leave a value without a name.
var symbols = strings.NewReplacer("!", " Not ", "=", " Equal ", "<", " Less ", ">", " Greater ", "*", " All ")

// enumMembers leaves out the empty value, and one that is only another spelling of an earlier one.
func enumMembers(values []string) (members []schema.EnumValueSpec) {
	seen := map[string]bool{"": true}
	for _, value := range values {
		name := pascalCase(symbols.Replace(value))
		if !seen[strings.ToLower(name)] {
			seen[strings.ToLower(name)] = true
			members = append(members, schema.EnumValueSpec{Name: name, Value: value})
		}
	}
	return members
}

var word = regexp.MustCompile(`[A-Za-z0-9]+`)

func pascalCase(text string) string {
	words := word.FindAllString(text, -1)
	for i, w := range words {
		if w == strings.ToUpper(w) {
			w = strings.ToLower(w)
		}
		words[i] = upperFirst(w)
	}
	return strings.Join(words, "")
}

func upperFirst(name string) string { return strings.ToUpper(name[:1]) + name[1:] }
