package lifecycle

import (
	"fmt"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestProjectLookupsReadEveryPage(t *testing.T) {
	c := newAccessCase(t, "project")
	put := func(id, name string) {
		c.Emulator.Put(emulator.Object{
			Kind: "project", Org: "acme", ID: id, Data: Doc{"identifier": id, "name": name, "orgIdentifier": "acme"},
		})
	}
	for i := range 118 {
		put(fmt.Sprintf("p%03d", i), fmt.Sprint("shop-", i))
	}
	put("z", "shop")
	if found := must(c.Lookup(c.Example.Type, Doc{"org_id": "acme", "name": "shop"})); found["identifier"] != "z" {
		t.Errorf("the name finds %v", found["identifier"])
	}

	for _, want := range []struct {
		paging Doc
		count  int
		first  string
	}{{Doc{}, 120, "p000"}, {Doc{"page": 0}, 50, "p000"}, {Doc{"page": 2}, 20, "p100"}, {Doc{"page": 1, "limit": 7}, 7, "p007"}} {
		want.paging["org_id"] = "acme"
		found := must(c.Lookup("harness_platform_project_list", want.paging))
		count, first := len(tree.Objects(found, "projects")), tree.Text(found, "projects.identifier")
		if count != want.count || first != want.first {
			t.Errorf("%v gives %d projects from %s", want.paging, count, first)
		}
	}

	put("y", "shop")
	_, err := c.Lookup(c.Example.Type, Doc{"org_id": "acme", "name": "shop"})
	c.wantRefusal(err, "2 have that name")
	_, err = c.Lookup(c.Example.Type, Doc{"org_id": "acme", "name": "sho"})
	c.wantRefusal(err, "there is none")
}

func TestProjectUpdateKeepsModulesAndWholeTags(t *testing.T) {
	c := newAccessCase(t, "project")
	state := c.apply(State{}, nil)
	project, _ := c.Emulator.Object("project", "acme", "", state.ID())
	project.Data["modules"] = []any{"CD"}
	c.Emulator.Put(project)
	c.apply(state, Doc{"tags": []any{"url:https://x:1"}})
	project, _ = c.Emulator.Object("project", "acme", "", state.ID())
	if got := fmt.Sprint(project.Data["modules"], project.Data["tags"]); got != "[CD] map[url:https://x:1]" {
		t.Errorf("the server holds %s", got)
	}
}
