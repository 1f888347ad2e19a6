package gitx

import (
	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// Definition reads what an entity's YAML holds under its top key.
func Definition(text, root string) (kit.Doc, error) {
	doc, err := kit.ParseYAML(text)
	if err == nil && kit.Child(doc, root) == nil {
		err = kit.Invalid("the YAML must have a mapping under [%s]", root)
	}
	if err != nil {
		return nil, err
	}
	return keepSpelling(kit.Child(doc, root), text, root), nil
}

// keepSpelling undoes the reading of a label such as 1.0 as a number. Harness binds these keys to Java strings (BasicPipeline).
func keepSpelling(stated kit.Doc, text, root string) kit.Doc {
	var written map[string]struct {
		Name        string            `yaml:"name"`
		Description string            `yaml:"description"`
		Label       string            `yaml:"versionLabel"`
		Tags        map[string]string `yaml:"tags"`
	}
	_ = yaml.Unmarshal([]byte(text), &written) // a value of another shape stays as it is
	entity := written[root]
	for key, value := range map[string]string{"name": entity.Name, "description": entity.Description, "versionLabel": entity.Label} {
		if value != "" {
			stated[key] = value
		}
	}
	for key, value := range entity.Tags {
		if tags := kit.Child(stated, "tags"); tags != nil {
			tags[key] = value
		}
	}
	return stated
}

// CheckDefinition is Definition for an object whose identifier and scope the YAML must not contradict.
func CheckDefinition(r *kit.Record, text, root string) (kit.Doc, error) {
	stated, err := Definition(text, root)
	if err != nil {
		return nil, err
	}
	for _, pair := range [][2]string{{"identifier", r.ID}, {"orgIdentifier", r.Org}, {"projectIdentifier", r.Project}} {
		if inYAML := kit.Text(stated, pair[0]); inYAML != "" && inYAML != pair[1] {
			return nil, kit.Invalid("%s is [%s] in the YAML but [%s] in the request", pair[0], inYAML, pair[1])
		}
	}
	return stated, kit.CheckIdentifier(nil, r, nil)
}

// Pick returns those of the fields that a definition has, with the values of tags as text.
func Pick(stated kit.Doc, fields ...string) kit.Doc {
	picked := kit.Doc{}
	for _, field := range fields {
		if tags := kit.Child(stated, field); tags != nil {
			texts := kit.Doc{}
			for key, value := range tags {
				texts[key] = kit.Text(kit.Doc{"value": value}, "value")
			}
			picked[field] = texts
		} else if text := kit.Text(stated, field); text != "" {
			picked[field] = text
		}
	}
	return picked
}

// ScopeName is what templates and freezes call their scope.
func ScopeName(scope kit.Scope) string {
	return map[string]string{kit.AccountKind: "account", kit.OrganizationKind: "org", kit.ProjectKind: "project"}[scope.Holder().Kind]
}
