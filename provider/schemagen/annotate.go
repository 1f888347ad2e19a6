package schemagen

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"

	"github.com/pulumi/pulumi-harness/provider/block"
)

const typeRef = "#/types/"

type properties = map[string]schema.PropertySpec

// annotate walks the Terraform schema beside the Pulumi one. It describes every member, gives the blocks of one
// shape one type, and notes the inputs that have allowed values.
func (g *generator) annotate() error {
	bridged := g.spec.Types
	g.spec.Types = map[string]schema.ComplexTypeSpec{}
	var errs []error
	walk := func(name, token string, top block.Block, inputs []properties, outputs ...properties) *walker {
		w := &walker{generator: g, bridged: bridged, token: token, top: top}
		if declaration := g.Declarations[name]; declaration != nil {
			w.shapes, w.enums = declaration.Shapes(), declaration.Enums()
		}
		if err := w.block(top, "", typeName(token), typeName(token), inputs, outputs); err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", name, err))
		}
		return w
	}

	for _, name := range sortedKeys(g.Provider.Resources) {
		token := string(g.Provider.Resources[name].Tok)
		resource := g.spec.Resources[token]
		w := walk(name, token, block.OfResource(g.Provider, name),
			[]properties{resource.InputProperties, resource.StateInputs.Properties}, resource.Properties)
		resource.Description = w.spell(g.Terraform.ResourcesMap[name].Description)
		resource.DeprecationMessage = w.spell(resource.DeprecationMessage)
		g.spec.Resources[token] = resource
	}
	for _, name := range sortedKeys(g.Provider.DataSources) {
		token := string(g.Provider.DataSources[name].Tok)
		function := g.spec.Functions[token]
		describe(function.Outputs.Properties, "id", "The ID of the result.")
		members := []properties{function.Outputs.Properties}
		if function.Inputs != nil {
			members = append(members, function.Inputs.Properties)
		}
		w := walk("data."+name, token, block.OfDataSource(g.Provider, name), nil, members...)
		function.Description = w.spell(g.Terraform.DataSourcesMap[name].Description)
		function.DeprecationMessage = w.spell(function.DeprecationMessage)
		g.spec.Functions[token] = function
	}
	walk("provider", g.spec.Name+":index/provider:Provider", block.OfProvider(g.Provider), nil,
		g.spec.Config.Variables, g.spec.Provider.InputProperties, g.spec.Provider.Properties)
	g.describeProvider()
	g.readConfigFromEnvironment()
	return errors.Join(errs...)
}

func (g *generator) describeProvider() {
	g.spec.Provider.Description = "A connection to one Harness account. Resources use the stack's `harness:` settings " +
		"unless they are given a provider of their own."
	token := g.spec.Provider.Methods["terraformConfig"]
	method := g.spec.Functions[token]
	method.Description = "Returns this provider's settings under their Terraform names, for use with a Terraform module."
	describe(method.Inputs.Properties, "__self__", "The provider.")
	describe(method.ReturnType.ObjectTypeSpec.Properties, "result", "The settings, by name.")
	g.spec.Functions[token] = method
}

// readConfigFromEnvironment lets a program that reads harness.config see the settings in the environment.
// The Provider's inputs get no such default, which the SDKs would copy into state.
func (g *generator) readConfigFromEnvironment() {
	for name, variable := range map[string]string{
		"accountId": "HARNESS_ACCOUNT_ID", "apiKey": "HARNESS_API_KEY",
		"endpoint": "HARNESS_ENDPOINT", "platformApiKey": "HARNESS_PLATFORM_API_KEY",
	} {
		if setting, ok := g.spec.Config.Variables[name]; ok {
			setting.DefaultInfo = &schema.DefaultSpec{Environment: []string{variable}}
			g.spec.Config.Variables[name] = setting
		}
	}
}

func describe(members properties, name, description string) {
	if property, ok := members[name]; ok {
		property.Description = description
		members[name] = property
	}
}

// walker annotates one resource or function.
type walker struct {
	*generator
	bridged map[string]schema.ComplexTypeSpec
	token   string
	top     block.Block
	shapes  map[string]string
	enums   map[string][]string
}

func (w *walker) spell(text string) string { return w.names.spell(text, nil, w.top) }

// block annotates the Pulumi members that stand for b, whose type the bridge named was and we name now.
func (w *walker) block(b block.Block, at, was, now string, inputs, others []properties) error {
	for _, attribute := range b.Attributes() {
		at := at + attribute.Key
		spell := func(text string) string { return w.names.spell(text, w.enums[at], b, attribute.Nested, w.top) }
		description, ref := spell(attribute.Description()), ""
		for _, members := range append(others, inputs...) {
			property, ok := members[attribute.Name]
			if !ok {
				continue
			}
			if description != "" {
				property.Description = description
			}
			if attribute.Deprecated() != "" {
				property.DeprecationMessage = spell(attribute.Deprecated())
			}
			if element := elementOf(&property.TypeSpec); strings.HasPrefix(element.Ref, typeRef) {
				if ref == "" {
					token, err := w.nested(attribute.Nested, at, strings.TrimPrefix(element.Ref, typeRef), was, now, description)
					if err != nil {
						return err
					}
					ref = typeRef + token
				}
				element.Ref = ref
			}
			members[attribute.Name] = property
		}
		if values := w.enums[at]; len(values) > 0 {
			w.choices = append(w.choices, choice{w.token, now, attribute.Name, description, values, inputs})
		}
	}
	return nil
}

// nested annotates the type of a block and returns its token.
func (w *walker) nested(b block.Block, at, bridgedToken, parentWas, parentNow, description string) (string, error) {
	was := typeName(bridgedToken)
	now := parentNow + strings.TrimPrefix(upperFirst(was), upperFirst(parentWas))
	if shape := w.shapes[at]; shape != "" {
		now = typeName(w.token) + pascalCase(shape)
	} else if parentNow == parentWas {
		now = was
	}
	token := siblingToken(bridgedToken, now)

	// The bridge's copy stays whole, since two blocks of one resource may have been given the same type.
	var t schema.ComplexTypeSpec
	text, err := json.Marshal(w.bridged[bridgedToken])
	if err = errors.Join(err, json.Unmarshal(text, &t)); err != nil {
		return "", err
	}
	t.Description = description
	if err := w.block(b, at+".", was, now, []properties{t.Properties}, nil); err != nil {
		return "", err
	}
	if first, seen := w.spec.Types[token]; !seen {
		w.spec.Types[token] = t
	} else if outline(first) != outline(t) {
		return "", fmt.Errorf("%s and another block are both of type %s, but differ:\n%s\n%s", at, now, outline(t), outline(first))
	}
	return token, nil
}

// outline is what a program sees of a type: all but its descriptions.
func outline(t schema.ComplexTypeSpec) string {
	t.Description, t.Properties = "", maps.Clone(t.Properties)
	for name := range t.Properties {
		describe(t.Properties, name, "")
	}
	text, _ := json.Marshal(t) // it was read from JSON
	return string(text)
}

// elementOf looks through lists and maps.
func elementOf(t *schema.TypeSpec) *schema.TypeSpec {
	switch {
	case t.Items != nil:
		return elementOf(t.Items)
	case t.AdditionalProperties != nil:
		return elementOf(t.AdditionalProperties)
	}
	return t
}

// typeName is the last part of a token such as harness:platform/project:Project.
func typeName(token string) string { return token[strings.LastIndex(token, ":")+1:] }

// siblingToken is the token of a type called name in the module of another token.
func siblingToken(token, name string) string { return path.Dir(token) + "/" + name + ":" + name }
