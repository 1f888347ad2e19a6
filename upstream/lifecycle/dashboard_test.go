package lifecycle

import (
	"slices"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestNestedDashboardFoldersAreFound(t *testing.T) {
	c := newAccessCase(t, "dashboard_folder")
	top := c.apply(State{}, nil)
	c.Emulator.Put(emulator.Object{Kind: "dashboard_folder", ID: "70", Data: Doc{"name": "Weekly", "parent_id": top.ID()}})
	if found := must(c.Lookup(c.Example.Type, Doc{"name": "Weekly"})); found["id"] != "70" {
		t.Errorf("by name, found %v", found)
	}
	for name, want := range map[string][]string{"": {top.ID(), "70"}, "Weekly": {"70"}, "Week": nil} {
		var ids []string
		for _, folder := range tree.Objects(must(c.Lookup("harness_platform_dashboard_folders", Doc{"name": name})), "folders") {
			ids = append(ids, tree.Text(folder, "id"))
		}
		if !slices.Equal(ids, want) {
			t.Errorf("the name %q lists %v, want %v", name, ids, want)
		}
	}
}

func TestDashboardNamePrevailsOverTitle(t *testing.T) {
	c := newAccessCase(t, "dashboards")
	state := c.apply(State{}, Doc{"name": "Named"})
	c.wantHeld("dashboard", "title", "Named")
	c.apply(state, Doc{"description": nil})
	c.wantHeld("dashboard", "title", "Storefront releases")
	c.wantHeld("dashboard", "description", "")
}
