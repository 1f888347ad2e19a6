package iacm

import (
	"maps"
	"net/http"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const testingKind = "infra_module_testing"

// A module's "org" and "project" are those of its connector.
var modules = &kit.Collection{
	Family: answering200, Kind: "infra_module", IDField: "id", NewID: kit.Serial, AccountWide: true,
	Path:     "/iacm/api/modules",
	Routes:   kit.Routes{Update: "-"},
	Required: []string{"name", "system"},
	Filter:   kit.Search,
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if old != nil {
			maps.Copy(r.Data, pick(old.Data, "versions"))
		}
		return unique("name", "system")(c, r, old)
	},
	Reply: func(c *kit.Call, r *kit.Record) any {
		if testing := c.Store.Get(r.Scope.Key(testingKind, r.ID)); testing != nil {
			r.Data["testing_enabled"], r.Data["testing_metadata"] = true, testing.Data
		}
		return registryReply(c, r)
	},
}

func init() {
	modules.Serve()
	family.Handle("PUT "+modules.Path+"/{id}", kit.NoContent(modules.Update))
	for _, method := range []string{http.MethodPost, http.MethodPut, http.MethodDelete} {
		family.Handle(method+" "+modules.Path+"/{id}/testing", editHandler(modules, changeTesting))
	}
}

// registryReply is the reply of a module or provider, which gives its numeric ID as text.
func registryReply(_ *kit.Call, r *kit.Record) any {
	r.Data["id"], r.Data["account"] = r.ID, r.Account
	return kit.CreatedAndUpdated.Add(r.Data, r)
}

func changeTesting(c *kit.Call, _, settings kit.Doc) error {
	module := modules.Key(c)
	key := module.Key(testingKind, module.ID)
	switch enabled, method := c.Store.Has(key), c.Request.Method; {
	case enabled && method == http.MethodPost:
		return kit.Duplicate("testing of module [%s] already exists", key.ID)
	case !enabled && method != http.MethodPost:
		return kit.NotFound("testing is not enabled for module [%s]", key.ID)
	case method == http.MethodDelete:
		c.Store.Delete(key)
		return nil
	}
	if err := kit.Require(settings, "org", "project", "provider_connector", "provisioner_type", "provisioner_version"); err != nil {
		return err
	}
	settings["account"], settings["pipelines"] = key.Account, settings["pipeline_id"]
	delete(settings, "pipeline_id")
	c.Store.Put(&kit.Record{Key: key, Owner: &module, Data: settings})
	return nil
}
