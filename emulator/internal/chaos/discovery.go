package chaos

import (
	"cmp"
	"time"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	discoveryPath = "/servicediscovery/api/v1"
	settingKind   = "service_discovery_setting"
)

var discovery = func() kit.Family {
	family := restFamily("")
	family.Duplicate = kit.Answer{}
	family.Paging.Reply = func(_ *kit.Call, p kit.Page) any { return kit.Doc{"items": p.Items, "page": pagination(p)} }
	return family
}()

// agents are keyed by their environment, which need not exist. None is ever installed.
var agents = &kit.Collection{
	Family: discovery, Kind: "service_discovery_agent",
	Path: discoveryPath + "/agents", IDField: "infraIdentifier", ParentParam: "environmentIdentifier",
	Required: []string{"name", "config.kubernetes.namespace", "config.data"},
	Filter:   matchesSearch,
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if old != nil {
			keepOld(r, old, "id", "environmentIdentifier", "permanentInstallation", "webhookURL")
			return nil
		}
		r.Data["id"] = kit.UID(c.Store, r.Kind)
		return kit.Require(r.Data, "environmentIdentifier")
	},
	Reply: func(c *kit.Call, r *kit.Record) any {
		agent := merged(discoveryView(c, r), kit.Doc{
			"identity": r.ID, "accountIdentifier": r.Account, "organizationIdentifier": r.Org, "projectIdentifier": r.Project,
		})
		delete(agent, "infraIdentifier")
		return agent
	},
}

var discoveryTimes = kit.Timestamps{Created: "createdAt", Updated: "updatedAt", Format: kit.InLayout(time.RFC3339Nano)}

func discoveryView(c *kit.Call, r *kit.Record) kit.Doc {
	added := kit.Doc{"createdBy": author, "updatedBy": author, "correlationID": c.Query.Get("correlationID")}
	return discoveryTimes.Add(merged(r.Data, added), r)
}

func init() {
	agents.Serve()
	discovery.Handle("GET "+discoveryPath+"/settings", readSetting)
	discovery.Handle("POST "+discoveryPath+"/settings", func(c *kit.Call) (any, error) {
		body, err := c.JSON()
		if err = cmp.Or(err, c.CheckScope(c.Scope)); err != nil {
			return nil, err
		}
		c.Store.Put(&kit.Record{Key: settingKey(c), Data: body})
		return readSetting(c)
	})
	discovery.Handle("POST "+discoveryPath+"/resetimageregistrysettings", func(c *kit.Call) (any, error) {
		c.Store.Delete(settingKey(c))
		return readSetting(c)
	})
}

func settingKey(c *kit.Call) kit.Key { return c.Scope.Key(settingKind, "settings") }

func readSetting(c *kit.Call) (any, error) {
	setting := kit.Doc{"id": settingKey(c).ID}
	if r := c.Store.Get(settingKey(c)); r != nil {
		setting = merged(discoveryView(c, r), setting)
	}
	return setting, c.CheckScope(c.Scope)
}
