package usage

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

func init() {
	for _, kind := range []string{"service", "environment", "infrastructure", "template"} {
		kit.Refers(kind, inYAML("yaml"))
	}
	kit.Refers("pipeline", inYAML("pipeline_yaml"))
	kit.Refers("environment_group", func(r *kit.Record) (found []kit.Reference) {
		for _, id := range kit.Items(r.Data, "envIdentifiers") {
			found = append(found, kit.Reference{Key: r.Resolve("environment", fmt.Sprint(id))})
		}
		return found
	})
}

var (
	kindsByField = map[string]string{
		"connectorRef": "connector", "serviceRef": "service", "environmentRef": "environment", "envGroupRef": "environment_group",
	}
	secretExpression = regexp.MustCompile(`<\+secrets\.getValue\(["']([\w$.-]+)["']\)`)
)

// inYAML finds what a definition uses. Harness saves one that names a missing object, unless that is a template,
// which it must fill in first (PMSPipelineServiceHelper).
func inYAML(field string) func(*kit.Record) []kit.Reference {
	return func(r *kit.Record) (found []kit.Reference) {
		definition, _ := kit.ParseYAML(kit.Text(r.Data, field)) // a write has been refused for that already
		use := func(key kit.Key) { found = append(found, kit.Reference{Key: key}) }
		eachText(definition, func(holder kit.Doc, field, text string) {
			for _, match := range secretExpression.FindAllStringSubmatch(text, -1) {
				use(r.Resolve("secret", match[1]))
			}
			switch {
			case strings.Contains(text, "<+"):
			case field == "templateRef":
				version := cmp.Or(kit.Text(holder, "versionLabel"), kit.StableVersion)
				// YAML has turned a label such as 1.0 into a number, whose spelling is lost.
				_, isText := cmp.Or(holder["versionLabel"], any("")).(string)
				found = append(found, kit.Reference{Key: within(r.Resolve("template", text), "template", version), Checked: isText})
			case field == "value" && holder["type"] == "Secret":
				use(r.Resolve("secret", text))
			case field == "environmentRef" && r.Kind == "infrastructure": // that is its parent
			case kindsByField[field] != "":
				used := r.Resolve(kindsByField[field], text)
				use(used)
				for _, infrastructure := range kit.Children(holder, "infrastructureDefinitions") {
					use(within(used, "infrastructure", kit.Text(infrastructure, "identifier")))
				}
			}
		})
		return found
	}
}

// within names an object whose ID is unique under a parent.
func within(parent kit.Key, kind, id string) kit.Key {
	return kit.Key{Kind: kind, Scope: parent.Scope, Parent: parent.ID, ID: id}
}
