package images

import (
	"maps"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// overrideKind is the kind of an override, whose Parent is "service/infrastructure" and whose ID is its field.
const overrideKind = "image_override"

// defaults holds a sample of each service's fields, with made-up tags. Other fields can be overridden too.
// The official provider's tests give the names of the last two.
var defaults = map[string]kit.Doc{
	"ci":           {"addonTag": "harness/ci-addon:1.0.0", "liteEngineTag": "harness/ci-lite-engine:1.0.0"},
	"iacm-manager": {"iacmAwsCdk": "plugins/harness_aws_cdk:1.0.0"},
	"idp":          {"registerCatalog": "harness/registercatalog:1.0.0"},
}

type service string

func init() {
	for name := range defaults {
		s, path := service(name), " /"+name+"/execution-config/"
		kit.NG.Handle("GET"+path+"get-default-config", func(*kit.Call) (any, error) { return defaults[name], nil })
		kit.NG.Handle("GET"+path+"get-customer-config", s.read)
		kit.NG.Handle("POST"+path+"update-config", s.change(func(store *kit.Store, r *kit.Record) { store.Put(r) }))
		kit.NG.Handle("POST"+path+"reset-config", s.change(func(store *kit.Store, r *kit.Record) { store.Delete(r.Key) }))
	}
}

func (s service) key(c *kit.Call, field string) kit.Key {
	return kit.Key{Kind: overrideKind, Scope: kit.Scope{Account: c.Scope.Account}, Parent: string(s) + "/" + c.Param("infra"), ID: field}
}

func (s service) read(c *kit.Call) (any, error) {
	images := kit.Doc{}
	if c.Param("overridesOnly") != "true" {
		maps.Copy(images, defaults[string(s)])
	}
	for _, r := range c.Store.Select(overrideKind, func(r *kit.Record) bool { return r.Key == s.key(c, r.ID) }) {
		images[r.ID] = r.Data["value"]
	}
	return images, nil
}

func (s service) change(apply func(*kit.Store, *kit.Record)) kit.Handler {
	return func(c *kit.Call) (any, error) {
		var items []kit.Doc
		if kit.DecodeJSON(c.Body, &items) != nil || c.Param("infra") == "" {
			return nil, kit.Invalid("infra and a list of fields must be given")
		}
		for _, item := range items {
			apply(c.Store, &kit.Record{Key: s.key(c, kit.Text(item, "field")), Data: item})
		}
		return true, nil
	}
}
