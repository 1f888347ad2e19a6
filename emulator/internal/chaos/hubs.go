package chaos

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

var hubs = &kit.Collection{
	Family: missingAs500(restFamily("items"), "no matching hub"), Kind: "chaos_hub_v2",
	Path: manager + "/rest/hubs", IDField: "identity",
	Required: []string{"name"},
	Filter:   matchesSearch,
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if old != nil {
			keepOld(r, old, "hubId", "connectorId", "repoName", "repoBranch")
			return nil
		}
		r.Data["hubId"], r.Data["connectorId"] = kit.UUID(c.Store, r.Kind), kit.Text(r.Data, "connectorRef")
		delete(r.Data, "connectorRef")
		return nil
	},
	Reply: func(c *kit.Call, r *kit.Record) any {
		hub := databaseView(r)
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
		if c.Store.Conflicting(r, "hubName") != nil {
			return kit.Duplicate("a hub named [%s] already exists", r.Data["hubName"])
		}
		return nil
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		hub := merged(timesAsText.Add(r.Data, r), kit.Doc{
			"name": r.Data["hubName"], "isAvailable": true, "isDefault": false, "totalFaults": 0, "totalExperiments": 0,
		})
		delete(hub, "hubName")
		return hub
	},
}

func init() {
	hubs.Serve()
	onHub := func(field, argument string, act func(*kit.Call, *kit.Record) (any, error)) {
		find := func(c *kit.Call) (*kit.Record, error) {
			return c.Find(c.Scope.Key(gitHubs.Kind, kit.Text(c.Args, argument)))
		}
		graph.HandleGraphQL(graphPath, field, kit.WithRecord(find, act))
	}
	onHub("getChaosHub", "chaosHubID", func(c *kit.Call, r *kit.Record) (any, error) { return gitHubs.Render(c, r), nil })
	onHub("deleteChaosHub", "id", func(c *kit.Call, r *kit.Record) (any, error) { return c.Store.Delete(r.Key), nil })
	onHub("updateChaosHub", "id", func(c *kit.Call, r *kit.Record) (any, error) {
		return saveGitHub(c, gitHubs.Replace, kit.Doc{"id": r.ID, "lastSyncedAt": r.Data["lastSyncedAt"]})
	})
	onHub("syncChaosHub", "id", func(c *kit.Call, r *kit.Record) (any, error) {
		r.Data["lastSyncedAt"] = kit.MillisecondsAsText(c.Store.Now())
		c.Store.Put(r)
		return "synced", nil
	})
	graph.HandleGraphQL(graphPath, "addChaosHub", func(c *kit.Call) (any, error) { return saveGitHub(c, gitHubs.Insert, nil) })
	graph.HandleGraphQL(graphPath, "listChaosHub", func(c *kit.Call) (any, error) { return gitHubs.Unpaged(c, nil), nil })
}

func saveGitHub(c *kit.Call, save func(*kit.Call, kit.Doc) (*kit.Record, error), kept kit.Doc) (any, error) {
	r, err := save(c, merged(graphRequest(c), kept))
	if err != nil {
		return nil, err
	}
	return gitHubs.Render(c, r), nil
}
