package pipeline

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/pulumi/pulumi-harness/emulator/internal/gitx"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var triggers = &kit.Collection{
	Family: triggerFamily(), Kind: "trigger", Path: "/pipeline/api/triggers",
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Parent: pipelines, ParentParam: "targetIdentifier",
	Required: []string{"name"},
	Filter:   kit.Search,
	Decode: func(c *kit.Call) (kit.Doc, error) {
		definition, err := gitx.Definition(string(c.Body), "trigger")
		doc := gitx.Pick(definition, "identifier", "name", "description", "orgIdentifier", "projectIdentifier")
		doc["targetIdentifier"], doc["type"] = kit.Text(definition, "pipelineIdentifier"), kit.Text(definition, "source.type")
		doc["enabled"], doc["yaml"] = definition["enabled"] != false, string(c.Body)
		return doc, err
	},
	Prepare: kit.CheckIdentifier,
	Reply: func(_ *kit.Call, r *kit.Record) any {
		r.Data["accountIdentifier"], r.Data["targetIdentifier"], r.Data["version"] = r.Account, r.Parent, r.Version
		if r.Data["type"] == "Webhook" {
			r.Data["webhookUrl"] = fmt.Sprintf("https://harness.example.com/webhook/%s/%s/%s/%s", r.Org, r.Project, r.Parent, r.ID)
		}
		return r.Data
	},
}

func init() { triggers.Serve() }

// triggerFamily takes no notice of an If-Match that is not a version number.
func triggerFamily() kit.Family {
	family := kit.NG.WithMissing(http.StatusNotFound, "ENTITY_NOT_FOUND").WithPaging(kit.NGPaging.Named("page", "size"))
	family.Scope = func(c *kit.Call) error {
		if _, err := strconv.Atoi(c.Request.Header.Get("If-Match")); err != nil {
			c.Request = c.Request.Clone(c.Request.Context())
			c.Request.Header.Del("If-Match")
		}
		return nil
	}
	return family
}
