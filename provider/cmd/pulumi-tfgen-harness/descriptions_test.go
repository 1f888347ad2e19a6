package main

import (
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/provider"
	"github.com/pulumi/pulumi-harness/upstream"
)

func generatedSpec(t *testing.T) (spec schema.PackageSpec) {
	text, err := generated()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &spec))
	return spec
}

// page is the text of one resource or function and of the types that it reaches, by place.
type page struct {
	spec  *schema.PackageSpec
	texts map[string]string
	names map[string]bool
}

func (p page) add(at, description, deprecation string, members ...map[string]schema.PropertySpec) {
	if _, seen := p.texts[at]; seen {
		return
	}
	p.texts[at], _, _ = strings.Cut(description, "\n\n## ")
	if deprecation != "" {
		p.texts[at+" (deprecation)"] = deprecation
	}
	for _, properties := range members {
		for name, property := range properties {
			p.names[name] = true
			p.add(at+"."+name, property.Description, property.DeprecationMessage)
			p.addTypes(&property.TypeSpec)
		}
	}
}

func (p page) addTypes(t *schema.TypeSpec) {
	if t == nil {
		return
	}
	if token, ok := strings.CutPrefix(t.Ref, "#/types/"); ok {
		p.add(token, p.spec.Types[token].Description, "", p.spec.Types[token].Properties)
	}
	p.addTypes(t.Items)
	p.addTypes(t.AdditionalProperties)
	for _, alternative := range t.OneOf {
		p.addTypes(&alternative)
	}
}

func pages(spec schema.PackageSpec) map[string]page {
	all := map[string]page{}
	add := func(token, description, deprecation string, members ...map[string]schema.PropertySpec) {
		all[token] = page{&spec, map[string]string{}, map[string]bool{}}
		all[token].add(token, description, deprecation, members...)
	}
	add("config", spec.Description, "", spec.Config.Variables)
	add("provider", spec.Provider.Description, "", spec.Provider.InputProperties, spec.Provider.Properties)
	for token, r := range spec.Resources {
		add(token, r.Description, r.DeprecationMessage, r.InputProperties, r.Properties, r.StateInputs.Properties)
	}
	for token, f := range spec.Functions {
		members := []map[string]schema.PropertySpec{f.ReturnType.ObjectTypeSpec.Properties}
		if f.Inputs != nil {
			members = append(members, f.Inputs.Properties)
		}
		add(token, f.Description, f.DeprecationMessage, members...)
	}
	return all
}

var (
	// A span is spelled for each language. Quoted data, URLs and settings are the same in all.
	sameForAll     = regexp.MustCompile(`<span .*?</span>|"[^"]*"|https?://\S+|harness:\w+`)
	severalWords   = regexp.MustCompile(`\b[a-z][a-z0-9]*[A-Z_]\w+`)
	aboutTerraform = regexp.MustCompile(`(?i)terraform|officialProvider|iacm|workspace|infra(Module|Provider|Variable)`)
)

// faults says what is wrong with one description. names are the properties of its page.
func faults(at, text string, names, snakeNames map[string]bool) (found []string) {
	if strings.TrimSpace(text) == "" {
		return []string{"has no description"}
	}
	text = sameForAll.ReplaceAllString(text, "")
	if strings.Contains(strings.ToLower(text), "terraform") && !aboutTerraform.MatchString(at) {
		found = append(found, "speaks of Terraform")
	}
	for _, word := range severalWords.FindAllString(text, -1) {
		if names[word] || snakeNames[word] || strings.HasPrefix(word, "harness_") {
			found = append(found, "spells "+word+" for one language: put its Terraform name in backticks, or data in double quotes")
		}
	}
	return found
}

func TestEverythingIsDescribedForEveryLanguage(t *testing.T) {
	spec := generatedSpec(t)
	all, snakeNames, reached := pages(spec), map[string]bool{}, map[string]string{}
	for _, p := range all {
		for name := range p.names {
			snakeNames[python.PyName(name)] = true
		}
		maps.Copy(reached, p.texts)
	}
	for _, token := range slices.Sorted(maps.Keys(all)) {
		p := all[token]
		for _, at := range slices.Sorted(maps.Keys(p.texts)) {
			for _, fault := range faults(at, p.texts[at], p.names, snakeNames) {
				t.Errorf("%s %s", at, fault)
			}
		}
	}
	for token := range spec.Types {
		if _, ok := reached[token]; !ok {
			t.Errorf("nothing uses the type %s", token)
		}
	}
}

func TestFaultsOfDescriptionsAreFound(t *testing.T) {
	for text, count := range map[string]int{
		" ":                             1,
		"Stored in Terraform's state.":  1,
		"Needs org_id or `orgId`.":      2,
		"See harness_platform_project.": 1,
		`The "orgId" key, for macOS.`:   0,
	} {
		assert.Len(t, faults("Project", text, map[string]bool{"orgId": true}, map[string]bool{"org_id": true}), count, text)
	}
}

func TestEachResourceHasAnExampleAndItsImportLines(t *testing.T) {
	spec, mapping := generatedSpec(t), provider.Provider()
	for _, resource := range upstream.Resources() {
		token := string(mapping.Resources[resource.Name].Tok)
		usage, imports, _ := strings.Cut(spec.Resources[token].Description, "## Import\n")
		if file := strings.TrimPrefix(resource.Name, "harness_") + ".tf"; !strings.Contains(usage, "## Example Usage") {
			t.Errorf("%s/%s is missing", examplesPath, file)
		} else if types := regexp.MustCompile(`(?m)^    type: .*:(\w+)$`).FindAllStringSubmatch(usage, -1); len(types) == 0 ||
			!strings.HasSuffix(token, ":"+types[len(types)-1][1]) {
			t.Errorf("%s/%s does not end with a %s", examplesPath, file, resource.Name)
		}
		forms := len(resource.ImportForms())
		assert.Equal(t, forms, strings.Count(imports, "$ pulumi import "+token+" "), token)
		assert.Equal(t, forms == 0, strings.Contains(imports, "cannot be imported"), token)
	}
}
