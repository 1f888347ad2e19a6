package chaos

import (
	"cmp"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const experimentKind = "chaos_experiment"

func init() {
	family := restFamily("data")
	family.Handle("POST "+experimentTemplates.Path+"/{id}/launch", launch)
	family.Handle("GET "+manager+"/rest/v2/experiments/{id}", kit.WithRecord(findExperiment, func(_ *kit.Call, r *kit.Record) (any, error) {
		return databaseView(r), nil
	}))
	family.Handle("DELETE "+manager+"/rest/v2/experiment/{id}", kit.WithRecord(findExperiment, func(c *kit.Call, r *kit.Record) (any, error) {
		return kit.Doc{"experimentId": r.Data["experimentID"], "experimentName": r.Data["name"], "isDeleted": c.Store.Delete(r.Key)}, nil
	}))
	family.Handle("GET "+manager+"/rest/v2/experiment", func(c *kit.Call) (any, error) {
		return c.Page(c.Store.Select(experimentKind, func(r *kit.Record) bool {
			return r.Scope == c.Scope && kit.Mentions(r, c.Query.Get("experimentName"))
		}), func(_ *kit.Call, r *kit.Record) any {
			return kit.Doc{"experimentID": r.Data["experimentID"], "name": r.Data["name"], "identifiers": r.Identifiers()}
		})
	})
}

// findExperiment takes an experiment's ID or its identity.
func findExperiment(c *kit.Call) (*kit.Record, error) {
	for _, r := range c.Store.List(experimentKind, c.Scope) {
		if r.Data["experimentID"] == c.Param("id") {
			return r, nil
		}
	}
	return c.Find(c.Scope.Key(experimentKind, c.Param("id")))
}

// launch makes an experiment, in the scope that the body gives, from the template that the route gives.
func launch(c *kit.Call) (any, error) {
	body, err := c.JSON()
	if err != nil {
		return nil, err
	}
	scope := kit.Scope{Account: c.Scope.Account, Org: kit.Text(body, "organizationIdentifier"), Project: kit.Text(body, "projectIdentifier")}
	template, err := experimentTemplates.Find(c)
	if err = cmp.Or(err, kit.Require(body, "name", "identity", "infraRef", "projectIdentifier"), c.CheckScope(scope)); err != nil {
		return nil, err
	}
	r := &kit.Record{Key: scope.Key(experimentKind, kit.Text(body, "identity"))}
	if c.Store.Has(r.Key) {
		return nil, kit.Duplicate("an experiment with identity [%s] already exists", r.ID)
	}
	r.Data = kit.Doc{
		"experimentID": kit.UUID(c.Store, r.Kind), "identity": r.ID, "experimentType": "experiment_v2",
		"name": body["name"], "description": body["description"], "tags": body["tags"],
		"infraID": body["infraRef"], "infraType": kit.Lookup(template.Data, "spec.infraType"),
	}
	if body["importType"] != "LOCAL" {
		hub := template.Reference(template.Parent)
		r.Data["templateDetails"] = kit.Doc{
			"identity": template.ID, "hubReference": hub, "reference": hub + "/" + template.ID, "revision": c.Query.Get("revision"),
		}
	}
	c.Store.Put(r)
	return kit.Doc{"data": kit.Doc{
		"id": r.Data["experimentID"], "identity": r.ID, "name": body["name"], "manifest": templateRecord(template)["template"],
	}}, nil
}
