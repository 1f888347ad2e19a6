package registry

import (
	"net/http"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var v3 = kit.Family{
	NeedsAccount: true, OrgParam: "org_identifier", ProjectParam: "project_identifier",
	Created: http.StatusCreated, Failure: kit.PlainError,
	Paging: kit.Paging{PageParam: "page", SizeParam: "size", Size: 20, Reply: func(_ *kit.Call, p kit.Page) any {
		return kit.Doc{"items": p.Items, "page": p.Number, "size": p.Size, "hasMore": p.Number+1 < p.Pages}
	}},
}

var rules = &kit.Collection{
	Family: v3, Kind: "har_lifecycle_rule",
	Path:    "/har/api/v3/lifecycle/rules",
	Routes:  kit.Routes{Delete: "-"},
	IDField: "id", NewID: kit.UUID,
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "action", "applyTo.mode"},
	Filter:   kit.Search,
	Reply: func(_ *kit.Call, r *kit.Record) any {
		r.Data["enabled"], r.Data["createdAt"], r.Data["updatedAt"] = true, r.CreatedAt, r.UpdatedAt
		return r.Data
	},
}

func init() {
	rules.Serve()
	v3.Handle("DELETE "+rules.Path+"/{id}", func(c *kit.Call) (any, error) {
		r, err := findInAccount(c, rules.Kind, "id")
		if err != nil {
			return nil, err
		}
		c.Store.Delete(r.Key)
		c.Status = http.StatusNoContent
		return kit.NoBody, nil
	})
	v3.Handle("POST /har/api/v3/lifecycle/executions", dryRun)
}

// dryRun finds nothing to delete, since the emulator's registries hold no artifacts. It keeps no record of the run.
func dryRun(c *kit.Call) (any, error) {
	body, err := c.JSON()
	if err != nil {
		return nil, err
	}
	rule, err := c.Find(c.Scope.Key(rules.Kind, kit.Text(body, "policyId")))
	if err != nil {
		return nil, err
	}
	return kit.Doc{
		"id": kit.UUID(c.Store, "har_lifecycle_execution"), "policyId": rule.ID, "policyName": rule.Data["name"],
		"status": "SUCCESS", "versionsDeleted": 0,
	}, nil
}

// findInAccount serves the routes that name an object by a UUID in one of its fields, and give no scope.
func findInAccount(c *kit.Call, kind, field string) (*kit.Record, error) {
	found := c.Store.Select(kind, func(r *kit.Record) bool { return r.Account == c.Scope.Account && r.Data[field] == c.Param("id") })
	if found == nil {
		return nil, c.Family.NotFound(kind, c.Param("id"))
	}
	return found[0].Clone(), nil
}
