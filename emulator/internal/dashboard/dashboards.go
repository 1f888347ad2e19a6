package dashboard

import (
	"strconv"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	dashboardKind = "dashboard"
	sharedFolder  = "shared"
	// builtInID is the dashboard that every account has, and can copy.
	builtInID = "1"
)

func init() {
	family.Handle("POST /dashboard/clone", withDashboard(clone))
	family.Handle("PATCH /dashboard/{$}", withDashboard(edit))
	family.Handle("DELETE /dashboard/remove", withDashboard(func(c *kit.Call, r *kit.Record, _ kit.Doc) (any, error) {
		if !c.Store.Delete(r.Key) {
			return nil, kit.Invalid("dashboard [%s] is managed by Harness and cannot be deleted", r.ID)
		}
		return kit.Doc{"id": r.ID}, nil
	}))
	family.Handle("GET /dashboard/dashboards/{id}", func(c *kit.Call) (any, error) {
		r, err := find(c, c.Param("id"))
		if err != nil {
			return nil, err
		}
		r.Data["folder"] = kit.Doc{"id": r.Data["resourceIdentifier"]}
		return render(c, r), nil
	})
}

func find(c *kit.Call, id string) (*kit.Record, error) {
	key := c.Scope.Key(dashboardKind, id)
	if id != builtInID {
		return c.Find(key)
	}
	return &kit.Record{Key: key, BuiltIn: true, Data: kit.Doc{
		"title": "Deployments", "type": "SHARED", "resourceIdentifier": sharedFolder, "data_source": []any{"CD"}, "models": []any{"CD"},
	}}, nil
}

// withDashboard serves the routes that name their dashboard in the body.
func withDashboard(handle func(c *kit.Call, r *kit.Record, body kit.Doc) (any, error)) kit.Handler {
	return func(c *kit.Call) (any, error) {
		body, err := c.JSON()
		if err != nil {
			return nil, err
		}
		r, err := find(c, kit.Text(body, "dashboardId"))
		if err != nil {
			return nil, err
		}
		return handle(c, r, body)
	}
}

func clone(c *kit.Call, original *kit.Record, body kit.Doc) (any, error) {
	original.Data["type"] = "ACCOUNT"
	id := strconv.Itoa(100 + c.Store.Next(dashboardKind))
	return edit(c, &kit.Record{Key: c.Scope.Key(dashboardKind, id), Data: original.Data}, body)
}

func edit(c *kit.Call, r *kit.Record, body kit.Doc) (any, error) {
	folder := kit.Text(body, "folderId")
	switch {
	case r.BuiltIn:
		return nil, kit.Invalid("dashboard [%s] is managed by Harness and cannot be updated", r.ID)
	case folder != sharedFolder && !c.Store.Has(c.Scope.Key(folders.Kind, folder)):
		return nil, kit.Invalid("folder [%s] does not exist", folder)
	}
	for field, from := range map[string]string{"title": "name", "description": "description", "resourceIdentifier": "folderId"} {
		if body[from] != nil {
			r.Data[field] = body[from]
		}
	}
	c.Store.Put(r)
	return kit.Doc{"id": r.ID, "title": r.Data["title"], "description": r.Data["description"], "resourceIdentifier": folder}, nil
}
