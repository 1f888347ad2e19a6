package pipeline

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"

	"gopkg.in/yaml.v3"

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
	Reply: func(c *kit.Call, r *kit.Record) any {
		r.Data["accountIdentifier"], r.Data["targetIdentifier"], r.Data["version"] = r.Account, r.Parent, r.Version
		if r.Data["type"] == "Webhook" {
			r.Data["webhookUrl"] = fmt.Sprintf("https://harness.example.com/webhook/%s/%s/%s/%s", r.Org, r.Project, r.Parent, r.ID)
		}
		if c.Request.Method != http.MethodGet {
			r.Data["yaml"] = restated(r)
		}
		return r.Data
	},
}

func init() {
	triggers.Serve()
	triggers.Family.Handle("GET "+triggers.Path+"/{id}/details", kit.WithRecord(triggers.Find, detailsOf))
}

// restated is the YAML in the reply to a write, which NGTriggerElementMapper writes anew with "enabled". It is not stored.
func restated(r *kit.Record) string {
	doc, _ := kit.ParseYAML(kit.Text(r.Data, "yaml"))
	if kit.Lookup(doc, "trigger.enabled") != nil {
		return kit.Text(r.Data, "yaml")
	}
	kit.Set(doc, "trigger.enabled", r.Data["enabled"])
	text, _ := yaml.Marshal(doc)
	return string(text)
}

// detailsOf adds what became of a Git trigger's webhook. With no Git host to ask, the result is there at once,
// and only a missing connector fails it (NGTriggerWebhookRegistrationServiceImpl).
func detailsOf(c *kit.Call, r *kit.Record) (any, error) {
	definition, err := gitx.Definition(kit.Text(r.Data, "yaml"), "trigger")
	details := gitx.Pick(r.Data, "identifier", "name", "description", "type", "yaml")
	details["enabled"], details["triggerStatus"] = r.Data["enabled"], kit.Doc{"validationStatus": kit.Doc{"statusResult": "SUCCESS"}}
	if r.Data["type"] == "Webhook" && slices.Contains(gitHosts, kit.Text(definition, "source.spec.type")) {
		registration, connector := kit.Doc{"registrationResult": "SUCCESS"}, kit.Text(definition, "source.spec.spec.spec.connectorRef")
		if connector != "" && !c.Store.Has(r.Resolve("connector", connector)) {
			registration = kit.Doc{"registrationResult": "ERROR", "detailedMessage": "there is no connector [" + connector + "]"}
		}
		kit.Set(details, "triggerStatus.webhookAutoRegistrationStatus", registration)
	}
	return details, err
}

var gitHosts = []string{"Github", "Gitlab", "Bitbucket", "AzureRepo", "AwsCodeCommit", "Harness"}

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
