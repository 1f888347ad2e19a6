package dashboard

import "github.com/pulumi/pulumi-harness/emulator/internal/kit"

var family = kit.Family{
	NeedsAccount: true,
	Wrap:         func(data any) any { return kit.Doc{"resource": data} },
	Failure:      func(e *kit.Error) any { return kit.Doc{"error": e.Message, "code": e.Status} },
}

var folders = &kit.Collection{
	Family: family, Kind: "dashboard_folder", AccountWide: true,
	Path:    "/dashboard/folders",
	Routes:  kit.Routes{Update: "PATCH /dashboard/folders/{id}", Delete: "-", List: "-"},
	IDField: "id", NewID: kit.Serial,
	Required: []string{"name"},
	Reply:    render,
}

func init() {
	folders.Serve()
	// Most accounts get one root folder, not a list (the official provider, commit ee434d1b).
	family.Handle("GET /dashboard/folders", func(c *kit.Call) (any, error) {
		return kit.Doc{"id": sharedFolder, "name": "Shared Folder", "sub_folders": foldersIn(c, "")}, nil
	})
	family.Handle("DELETE /dashboard/folders/{id}", folders.DeleteAndReturn)
}

// foldersIn returns a tree. No route nests a folder, but a test can place one with a "parent_id".
func foldersIn(c *kit.Call, parent string) []any {
	found := []any{}
	for _, r := range c.Store.List(folders.Kind, c.Scope) {
		if r = r.Clone(); kit.Text(r.Data, "parent_id") == parent {
			r.Data["sub_folders"] = foldersIn(c, r.ID)
			found = append(found, render(c, r))
		}
	}
	return found
}

// render gives the ID as text, though it is a number.
func render(_ *kit.Call, r *kit.Record) any {
	r.Data["id"] = r.ID
	return kit.CreatedAtAsDate.Add(r.Data, r)
}
