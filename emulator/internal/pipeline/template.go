package pipeline

import (
	"cmp"
	"maps"
	"net/http"

	"github.com/pulumi/pulumi-harness/emulator/internal/gitx"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	templatesPath = "/v1[scope]/templates"
	versionPath   = templatesPath + "/{template}/versions/{id}"
)

// templateFamily has the code that ApiResponseFilter gives to the NotFoundException of TemplateResourceApiHelper.
var templateFamily = kit.V1.WithMissing(http.StatusNotFound, "RESOURCE_NOT_FOUND")

// versions holds an object for each version of a template: its ID is the label, and its Parent the template's identifier.
var versions = gitx.Entity{
	Collection: &kit.Collection{
		Family: templateFamily, Kind: "template", IDField: "version_label", ParentParam: "template",
		Routes:   kit.Routes{Update: "PUT " + versionPath},
		Required: []string{"name", "template"},
		Hidden:   []string{"template", "comments"},
		Decode: func(c *kit.Call) (kit.Doc, error) {
			body, err := c.JSON()
			if err != nil {
				return nil, err
			}
			doc, err := requestedVersion(c, body)
			doc["comments"], doc["stable_template"] = body["comments"], body["is_stable"] == true
			return doc, err
		},
	},
	YAML:     "yaml",
	FromFile: versionOf,
}

func init() {
	versions.Prepare, versions.Reply = prepareVersion, renderVersion
	versions.Serve("GET " + versionPath)
	templateFamily.Handle("POST "+templatesPath, func(c *kit.Call) (any, error) {
		reply, err := versions.Create(c)
		if doc, _ := reply.(kit.Doc); doc["stable_template"] == true {
			makeStable(c, kit.Text(doc, "identifier"), kit.Text(doc, "version_label"))
		}
		return reply, err
	})
	templateFamily.Handle("GET "+templatesPath, listVersions)
	templateFamily.Handle("GET "+templatesPath+"/{template}", readStable)
	templateFamily.Handle("DELETE "+versionPath, deleteVersion)
	templateFamily.Handle("PUT "+versionPath+"/stable", kit.WithRecord(versions.Find, func(c *kit.Call, r *kit.Record) (any, error) {
		makeStable(c, r.Parent, r.ID)
		return kit.Doc{"stable_version": r.ID}, nil
	}))
	templateFamily.Handle("POST "+templatesPath+"/{template}/import", func(c *kit.Call) (any, error) {
		_, err := versions.Import(c)
		return kit.Doc{"identifier": c.Param("template")}, err
	})
}

// requestedVersion takes from the request what YAML in the newer syntax does not say (NGTemplateDtoMapper).
func requestedVersion(c *kit.Call, body kit.Doc) (kit.Doc, error) {
	text := kit.Text(body, "template_yaml")
	if !inNewerSyntax(text) {
		return versionOf(c, text)
	}
	spec, err := gitx.Definition(text, "spec")
	doc := kit.Doc{
		"yaml": text, "template": body["identifier"], "version_label": body["label"],
		"entity_type": spec["type"], "child_type": kit.Lookup(spec, "spec.type"),
	}
	maps.Copy(doc, gitx.Pick(body, "identifier", "name", "description", "tags"))
	return doc, cmp.Or(err, kit.Require(body, "identifier", "label"))
}

func versionOf(_ *kit.Call, text string) (kit.Doc, error) {
	definition, err := gitx.Definition(text, "template")
	doc := kit.Doc{
		"yaml": text, "template": kit.Text(definition, "identifier"), "version_label": kit.Text(definition, "versionLabel"),
		"entity_type": definition["type"], "child_type": kit.Lookup(definition, "spec.type"),
	}
	maps.Copy(doc, gitx.Pick(definition, "identifier", "name", "description", "tags"))
	return doc, err
}

// prepareVersion makes a template's first version its stable one. An update does not change which that is.
func prepareVersion(c *kit.Call, r, old *kit.Record) error {
	if old != nil {
		r.Data["stable_template"] = old.Data["stable_template"]
	} else {
		r.Data["stable_template"] = r.Data["stable_template"] == true || versionsOf(c, r.Parent) == nil
	}
	template, text := &kit.Record{Key: r.Key.Key(r.Kind, r.Parent)}, kit.Text(r.Data, "yaml")
	if inNewerSyntax(text) {
		return kit.CheckIdentifier(c, template, nil)
	}
	_, err := gitx.CheckDefinition(template, text, "template")
	return err
}

func renderVersion(c *kit.Call, r *kit.Record) any {
	versions.Describe(c, r, "git_details")
	maps.Copy(r.Data, kit.Doc{
		"account": r.Account, "org": r.Org, "project": r.Project, "scope": gitx.ScopeName(r.Scope),
		"version": r.Version, "updated": r.UpdatedAt,
	})
	switch {
	case c.Request.Method != http.MethodGet:
	case c.Param("template") == "":
		delete(r.Data, "yaml")
	default:
		return kit.Doc{"template": r.Data}
	}
	return r.Data
}

func versionsOf(c *kit.Call, template string) []*kit.Record {
	return c.Store.Select(versions.Kind, func(r *kit.Record) bool { return r.Scope == c.Scope && r.Parent == template })
}

func isStable(r *kit.Record) bool { return r.Data["stable_template"] == true }

func makeStable(c *kit.Call, template, label string) {
	for _, r := range versionsOf(c, template) {
		if stable := r.ID == label; stable != isStable(r) {
			r = r.Clone()
			r.Data["stable_template"] = stable
			c.Store.Put(r)
		}
	}
}

func readStable(c *kit.Call) (any, error) {
	for _, r := range versionsOf(c, c.Param("template")) {
		if isStable(r) {
			c.Query.Set("id", r.ID)
			return versions.Read(c)
		}
	}
	return nil, c.Family.NotFound(versions.Kind, c.Param("template"))
}

func listVersions(c *kit.Call) (any, error) {
	return c.Page(c.Store.Select(versions.Kind, func(r *kit.Record) bool {
		return r.Scope == c.Scope && kit.Among(c.Query["identifiers"], r.Parent) &&
			(c.Query.Get("type") != "STABLE_TEMPLATE" || isStable(r))
	}), versions.Render)
}

// deleteVersion refuses as NGTemplateServiceImpl does, where a missing version is an invalid request.
func deleteVersion(c *kit.Call) (any, error) {
	switch r, err := versions.Find(c); {
	case err != nil:
		return nil, kit.Invalid("there is no version [%s] of [%s]", c.Param("id"), c.Param("template"))
	case isStable(r) && len(versionsOf(c, r.Parent)) > 1:
		return nil, kit.Invalid("[%s] is the stable version of the template [%s], which has others", r.ID, r.Parent)
	}
	return versions.Delete(c)
}
