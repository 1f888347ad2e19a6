package chaos

import (
	"encoding/json"
	"net/http"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// Only a template's latest revision is kept, and it answers for any revision that is asked for.

func templateCollection(kind, path string) *kit.Collection {
	return &kit.Collection{
		Family: restFamily("data"), Kind: "chaos_" + kind + "_template",
		Path: manager + "/rest/" + path, Routes: kit.Routes{Read: "-"}, IDField: "identity",
		Parent: hubs, ParentParam: "hubIdentity",
		Required: []string{"name"},
		Filter:   matchesSearch,
	}
}

// serveTemplates adds a collection's routes, of which the read has a reply of its own.
func serveTemplates(col *kit.Collection, read func(*kit.Record) any) {
	col.Serve()
	col.Family.Handle("GET "+col.Path+"/{id}", kit.WithRecord(col.Find, func(_ *kit.Call, r *kit.Record) (any, error) {
		return read(r), nil
	}))
}

// templateRecord is the database's view of a template, with the manifest as text.
func templateRecord(r *kit.Record) kit.Doc {
	manifest, _ := yaml.Marshal(manifestValue(r.Data)) // every JSON value has a YAML form
	doc := merged(databaseView(r), kit.Doc{"id": r.Parent + "-" + r.ID, "hubRef": r.Parent, "isDefault": true, "template": string(manifest)})
	for _, variable := range kit.Items(doc, "variables") {
		if variable, ok := variable.(kit.Doc); ok && kit.Text(variable, "type") != "" {
			kind := kit.Text(variable, "type")
			variable["type"] = strings.ToUpper(kind[:1]) + kind[1:]
		}
	}
	return doc
}

// manifestValue prepares a JSON value for the YAML manifest. It leaves out empty fields, as the server's models do.
func manifestValue(value any) any {
	switch value := value.(type) {
	case json.Number:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: value.String()} // the digits as sent, without the quotes that a string would get
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = manifestValue(item)
		}
		return items
	case kit.Doc:
		doc := kit.Doc{}
		for key, item := range value {
			if item != nil && item != false && item != "" && item != json.Number("0") {
				doc[key] = manifestValue(item)
			}
		}
		return doc
	}
	return value
}

// serveRevisionedTemplates serves action or probe templates. Their writes name the hub in the body, and each makes a revision.
func serveRevisionedTemplates(kind string) {
	col := templateCollection(kind, "templates/"+kind+"s")
	col.Family.Deleted, col.Required = true, []string{"name", "type", kind + "Properties"}
	col.Decode = func(c *kit.Call) (kit.Doc, error) {
		doc, err := c.JSON()
		c.Query.Set(col.ParentParam, kit.Text(doc, "hubRef"))
		return doc, err
	}
	col.Reply = func(_ *kit.Call, r *kit.Record) any {
		return merged(templateRecord(r), kit.Doc{"revision": r.Version + 1})
	}
	serveTemplates(col, func(r *kit.Record) any { return kit.Doc{"data": col.Reply(nil, r)} })
}

func serveFaultTemplates() {
	col := templateCollection("fault", "faulttemplates")
	col.Required = []string{"name", "revision", "spec"}
	summary := func(r *kit.Record) kit.Doc {
		doc := templateRecord(r)
		for _, field := range []string{"spec", "apiVersion", "kind", "keywords", "platforms"} {
			delete(doc, field)
		}
		return doc
	}
	col.Reply = func(c *kit.Call, r *kit.Record) any {
		if c.Request.Method == http.MethodGet {
			return summary(r)
		}
		return merged(r.Data, kit.Doc{"hubIdentity": r.Parent})
	}
	serveTemplates(col, func(r *kit.Record) any { return kit.Doc{"data": summary(r), "fault": r.Data} })
}

var experimentTemplates = templateCollection("experiment", "experimenttemplates")

func serveExperimentTemplates() {
	col := experimentTemplates
	col.Required = []string{"name", "revision", "spec.infraType"}
	col.Decode = func(c *kit.Call) (kit.Doc, error) {
		body, err := c.JSON()
		if err != nil {
			return nil, err
		}
		return kit.ParseYAML(kit.Text(body, "manifest"))
	}
	whole := func(r *kit.Record) any { return merged(r.Data, kit.Doc{"hubIdentity": r.Parent}) }
	col.Reply = func(c *kit.Call, r *kit.Record) any {
		if c.Request.Method != http.MethodGet {
			return whole(r)
		}
		summary := merged(templateRecord(r), kit.Doc{"hubIdentity": r.Parent})
		delete(summary, "spec")
		return summary
	}
	serveTemplates(col, whole)
}

func init() {
	serveRevisionedTemplates("action")
	serveRevisionedTemplates("probe")
	serveFaultTemplates()
	serveExperimentTemplates()
}
