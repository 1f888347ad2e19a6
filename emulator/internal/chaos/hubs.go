package chaos

import (
	"strconv"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var hubs = &kit.Collection{
	Family: missingAs500(rest("items"), "no matching hub"), Kind: "chaos_hub_v2",
	Path: manager + "/rest/hubs", IDField: "identity",
	Required: []string{"name"},
	Filter:   searched,
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if old != nil {
			keep(r, old, "hubId", "connectorId", "repoName", "repoBranch")
			return nil
		}
		r.Data["hubId"], r.Data["connectorId"] = kit.UUID(c.Store, r.Kind), kit.Text(r.Data, "connectorRef")
		delete(r.Data, "connectorRef")
		return nil
	},
	Reply: func(c *kit.Call, r *kit.Record) any {
		hub := record(r)
		for _, kind := range []string{"action", "probe", "fault", "experiment"} {
			hub[kind+"TemplateCount"] = len(c.Store.Select("chaos_"+kind+"_template", func(template *kit.Record) bool {
				return template.Scope == r.Scope && template.Parent == r.ID
			}))
		}
		return hub
	},
}

// gitHubs are the hubs of the GraphQL API. No repository is read, so they hold nothing.
var gitHubs = &kit.Collection{
	Family: graph, Kind: "chaos_hub", IDField: "id", NewID: kit.UUID,
	Required: []string{"hubName", "connectorId", "connectorScope", "repoBranch"},
	Prepare: func(c *kit.Call, r, _ *kit.Record) error {
		for _, other := range c.Store.List(r.Kind, r.Scope) {
			if other.ID != r.ID && other.Data["hubName"] == r.Data["hubName"] {
				return kit.Duplicate("a hub named [%s] already exists", r.Data["hubName"])
			}
		}
		return nil
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		hub := with(dated(r), kit.Doc{"name": r.Data["hubName"], "isAvailable": true, "isDefault": false, "totalFaults": 0, "totalExperiments": 0})
		delete(hub, "hubName")
		return hub
	},
}

func init() {
	hubs.Serve()
	onHub := func(field, argument string, act func(*kit.Call, *kit.Record) (any, error)) {
		graph.HandleGraphQL(graphPath, field, func(c *kit.Call) (any, error) {
			r, err := c.Find(c.Scope.Key(gitHubs.Kind, kit.Text(c.Args, argument)))
			if err != nil {
				return nil, err
			}
			return act(c, r)
		})
	}
	onHub("getChaosHub", "chaosHubID", func(c *kit.Call, r *kit.Record) (any, error) { return gitHubs.Render(c, r), nil })
	onHub("deleteChaosHub", "id", func(c *kit.Call, r *kit.Record) (any, error) { return c.Store.Delete(r.Key), nil })
	onHub("updateChaosHub", "id", func(c *kit.Call, r *kit.Record) (any, error) {
		return saveGitHub(c, gitHubs.Replace, kit.Doc{"id": r.ID, "lastSyncedAt": r.Data["lastSyncedAt"]})
	})
	onHub("syncChaosHub", "id", func(c *kit.Call, r *kit.Record) (any, error) {
		r.Data["lastSyncedAt"] = strconv.FormatInt(c.Store.Now().UnixMilli(), 10)
		c.Store.Put(r)
		return "synced", nil
	})
	graph.HandleGraphQL(graphPath, "addChaosHub", func(c *kit.Call) (any, error) { return saveGitHub(c, gitHubs.Insert, nil) })
	graph.HandleGraphQL(graphPath, "listChaosHub", func(c *kit.Call) (any, error) { return all(c, gitHubs.Kind, gitHubs.Render), nil })
}

func saveGitHub(c *kit.Call, save func(*kit.Call, kit.Doc) (*kit.Record, error), kept kit.Doc) (any, error) {
	r, err := save(c, with(graphRequest(c), kept))
	if err != nil {
		return nil, err
	}
	return gitHubs.Render(c, r), nil
}

func all(c *kit.Call, kind string, render func(*kit.Call, *kit.Record) any) []any {
	items := []any{}
	for _, r := range c.Store.List(kind, c.Scope) {
		items = append(items, render(c, r))
	}
	return items
}
