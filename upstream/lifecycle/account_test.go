package lifecycle

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestProjectLookupsReadEveryPage(t *testing.T) {
	f := newExample(t, "platform_project")
	put := func(id, name string) {
		f.Emulator.Put(emulator.Object{
			Kind: "project", Org: "acme", ID: id, Data: Doc{"identifier": id, "name": name, "orgIdentifier": "acme"},
		})
	}
	for i := range 118 {
		put(fmt.Sprintf("p%03d", i), fmt.Sprint("shop-", i))
	}
	put("z", "shop")
	assert.Equal(t, "z", f.lookup(f.Example.Type, Doc{"org_id": "acme", "name": "shop"})["identifier"])

	for _, want := range []struct {
		paging Doc
		count  int
		first  string
	}{{Doc{}, 120, "p000"}, {Doc{"page": 0}, 50, "p000"}, {Doc{"page": 2}, 20, "p100"}, {Doc{"page": 1, "limit": 7}, 7, "p007"}} {
		want.paging["org_id"] = "acme"
		found := f.lookup("harness_platform_project_list", want.paging)
		count, first := len(tree.Objects(found, "projects")), tree.Text(found, "projects.identifier")
		if count != want.count || first != want.first {
			t.Errorf("%v gives %d projects from %s", want.paging, count, first)
		}
	}

	put("y", "shop")
	_, err := f.Lookup(f.Example.Type, Doc{"org_id": "acme", "name": "shop"})
	f.wantError(err, "2 have that name")
	_, err = f.Lookup(f.Example.Type, Doc{"org_id": "acme", "name": "sho"})
	f.wantError(err, "there is none")
}

func TestProjectUpdateKeepsModulesAndWholeTags(t *testing.T) {
	f := newExample(t, "platform_project")
	state := f.apply(State{}, nil)
	project, _ := f.Emulator.Object("project", "acme", "", state.ID())
	project.Data["modules"] = []any{"CD"}
	f.Emulator.Put(project)
	f.apply(state, Doc{"tags": []any{"url:https://x:1"}})
	project, _ = f.Emulator.Object("project", "acme", "", state.ID())
	assert.Equal(t, "[CD] map[url:https://x:1]", fmt.Sprint(project.Data["modules"], project.Data["tags"]))
}
