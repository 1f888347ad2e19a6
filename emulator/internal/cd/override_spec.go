package cd

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var (
	specFields = []string{"variables", "manifests", "configFiles", "applicationSettings", "connectionStrings"}
	// storeFields are written as null where a store of that type leaves them out.
	storeFields = map[string][]string{
		"Harness": {"files", "secretFiles"},
		"Github":  {"connectorRef", "branch", "commitId", "paths", "folderPath", "repoName"},
	}
)

// writtenAnew is the YAML that ServiceOverridesResource.getWithYaml writes from the parsed spec, in place of the text that was sent.
func writtenAnew(text string) string {
	var root yaml.Node
	var spec kit.Doc
	err := yaml.Unmarshal([]byte(text), &root)
	if err == nil {
		numbersAsText(&root)
		err = root.Decode(&spec)
	}
	if err != nil || spec == nil {
		return text
	}
	if inner := kit.Child(spec, "overrides"); inner != nil {
		spec = inner
	}
	maps.DeleteFunc(spec, func(field string, value any) bool {
		items, isList := value.([]any)
		return !slices.Contains(specFields, field) || value == nil || isList && len(items) == 0
	})
	for _, variable := range kit.Children(spec, "variables") {
		completeVariable(variable)
	}
	for _, manifest := range kit.Children(spec, "manifests") {
		completeStore(kit.Child(manifest, "manifest.spec.store"))
	}
	for _, file := range kit.Children(spec, "configFiles") {
		completeStore(kit.Child(file, "configFile.spec.store"))
	}
	return yamlText(spec)
}

func numbersAsText(node *yaml.Node) {
	if node.Tag == "!!int" || node.Tag == "!!float" || node.Tag == "!!timestamp" {
		node.Tag = "!!str"
	}
	for _, child := range node.Content {
		numbersAsText(child)
	}
}

// completeVariable follows StringNGVariable and NumberNGVariable, whose value is a double.
func completeVariable(variable kit.Doc) {
	if variable["value"] == nil {
		return
	}
	kit.SetDefault(variable, "required", false)
	value := kit.Text(variable, "value")
	variable["value"] = value
	if number, err := strconv.ParseFloat(value, 64); err == nil && variable["type"] == "Number" {
		if value = strconv.FormatFloat(number, 'f', -1, 64); !strings.Contains(value, ".") {
			value += ".0"
		}
		variable["value"] = &yaml.Node{Kind: yaml.ScalarNode, Value: value}
	}
}

func completeStore(store kit.Doc) {
	if spec := kit.Child(store, "spec"); spec != nil {
		for _, field := range storeFields[kit.Text(store, "type")] {
			kit.SetDefault(spec, field, nil)
		}
	}
}
