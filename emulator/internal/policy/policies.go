package policy

import (
	"maps"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var policies = &kit.Collection{
	Family: kit.Goa, Kind: "policy",
	Path:     "/pm/api/v1/policies",
	Routes:   kit.Routes{Read: "-", Update: "-"},
	Required: []string{"name", "rego"},
	Hidden:   []string{branches},
	Prepare:  commit,
	Reply:    withScope,
	Filter:   kit.Search,
}

var policySets = &kit.Collection{
	Family: kit.Goa, Kind: "policy_set",
	Path:     "/pm/api/v1/policysets",
	Routes:   kit.Routes{Update: "-"},
	Required: []string{"name", "type", "action"},
	Defaults: kit.Doc{"enabled": false},
	Prepare:  checkLinks,
	Filter:   kit.Search,
	Reply: func(c *kit.Call, r *kit.Record) any {
		links := kit.Items(r.Data, "policies")
		for i, item := range links {
			link, _ := item.(kit.Doc)
			if policy := c.Store.Get(linkedPolicy(r.Scope, link)); policy != nil {
				policy.Data["severity"] = link["severity"]
				links[i] = policies.Render(c, policy)
			}
		}
		return withScope(c, r)
	},
}

func init() {
	for _, col := range []*kit.Collection{policies, policySets} {
		col.Serve()
		kit.Goa.Handle("PATCH "+col.Path+"/{id}", kit.NoContent(col.Update))
	}
	kit.Goa.Handle("GET "+policies.Path+"/{id}", kit.WithRecord(policies.Find, readOnBranch))
}

func withScope(_ *kit.Call, r *kit.Record) any {
	maps.Copy(r.Data, kit.Doc{"account_id": r.Account, "org_id": r.Org, "project_id": r.Project})
	return kit.CreatedAndUpdated.Add(r.Data, r)
}

func checkLinks(c *kit.Call, r, old *kit.Record) error {
	if old == nil {
		delete(r.Data, "policies") // only an update links them
	}
	for _, link := range kit.Children(r.Data, "policies") {
		if !c.Store.Has(linkedPolicy(r.Scope, link)) {
			return kit.Invalid("policy [%s] does not exist", kit.Text(link, "identifier"))
		}
	}
	return nil
}

func linkedPolicy(scope kit.Scope, link kit.Doc) kit.Key {
	return scope.Resolve(policies.Kind, kit.Text(link, "identifier"))
}
