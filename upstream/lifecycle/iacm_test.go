package lifecycle

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// settled applies changes to the example, after which a refresh must leave nothing to do.
func (c accessCase) settled(state State, changes Doc) State {
	c.Helper()
	l := life{T: c.T, Stack: c.Stack}
	state.Type = c.Example.Type
	return l.converge("apply", state, (&entity{life: &life{config: c.config}}).with(changes))
}

func TestWorkspaceMovesFromABranchToATag(t *testing.T) {
	c := newAccessCase(t, "workspace")
	state := c.settled(State{}, Doc{"cost_estimation_enabled": true})
	c.settled(state, Doc{"repository_branch": nil, "repository_commit": "v1", "cost_estimation_enabled": false})
	c.wantHeld("workspace", "repository_commit", "v1")
	c.wantHeld("workspace", "repository_branch", "<nil>")
	c.wantHeld("workspace", "cost_estimation_enabled", "false")
}

func TestWorkspaceRefusesWhatHarnessWouldLose(t *testing.T) {
	variable := func(value string) Doc { return Doc{"key": "region", "value": value, "value_type": "string"} }
	e := newEntity(t, "workspace", nil)
	e.wantFinding(Doc{"terraform_variable": []any{variable("eu"), variable("us")}}, true, "two items whose `key` is \"region\"")
	e.wantFinding(Doc{"repository_sha": "abc"}, true, "only one of `repository_branch`, `repository_sha`")
}

func TestWorkspaceIgnoresWhatOtherResourcesSet(t *testing.T) {
	e := newEntity(t, "workspace", nil)
	e.ApplyExample(t, "harness_platform_iacm_default_pipeline")
	must(e.Create("harness_platform_iacm_workspace_template",
		Doc{"org_id": "acme", "project_id": "web", "workspace_id": "network", "template_id": "standard", "version": "v1"}))
	e.wantDrift(false)
}

func TestWorkspaceFollowsItsTemplatesVersion(t *testing.T) {
	c := newAccessCase(t, "workspace")
	at := func(version string) Doc {
		return Doc{"associated_template": []any{Doc{"template_id": "standard", "version": version}}}
	}
	c.settled(c.settled(State{}, at("v1")), at("v2"))
	c.wantHeld("workspace_template", "version", "v2")
}

func TestWorkspacesAreListedFromEveryPage(t *testing.T) {
	c := newAccessCase(t, "workspace")
	for i := range 120 {
		id := fmt.Sprintf("w%03d", i)
		c.Emulator.Put(emulator.Object{Kind: "workspace", Org: "acme", Project: "web", ID: id, Data: Doc{"identifier": id, "name": id}})
	}
	for term, want := range map[string]int{"": 120, "w11": 10} {
		found := must(c.Lookup("harness_platform_workspaces", Doc{"org_id": "acme", "project_id": "web", "search_term": term}))
		if ids := tree.Texts(found, "identifiers"); len(ids) != want || ids[want-1] != "w119" {
			t.Errorf("%q finds %v, want %d", term, ids, want)
		}
	}
}

func hostGroups(hosts map[string][]any) Doc {
	var groups []any
	for id, addresses := range hosts {
		groups = append(groups, Doc{"identifier": id, "name": "The " + id, "hosts": addresses})
	}
	return Doc{"groups": groups}
}

func TestInventoryKeepsAHostThatAnotherGroupHolds(t *testing.T) {
	c := newAccessCase(t, "iacm_ansible_inventory")
	state := c.settled(State{}, hostGroups(map[string][]any{"web": {"z", "shared", "a"}, "db": {"shared"}}))
	c.settled(state, hostGroups(map[string][]any{"web": {"z"}, "db": {"shared"}, "cache": {"shared", "new"}}))
	var deleted []string
	for _, request := range c.Emulator.Requests() {
		if request.Method == http.MethodDelete {
			deleted = append(deleted, filepath.Base(request.Path))
		}
	}
	if !slices.Equal(deleted, []string{"a"}) {
		t.Errorf("deleted %v, want only the host a", deleted)
	}
}

func TestInventoryUpdateIsFinishedByARerun(t *testing.T) {
	after := hostGroups(map[string][]any{"web": {"b", "c"}, "cache": {"a", "d"}})
	for position := 0; ; position++ {
		c := newAccessCase(t, "iacm_ansible_inventory")
		state := c.settled(State{}, hostGroups(map[string][]any{"web": {"a", "b"}, "db": {"c", "e"}}))
		c.Emulator.Inject(emulator.Fault{Skip: position, AfterWrite: true, Reset: true})
		state, err := c.try(state, after)
		if err == nil {
			if position < 8 {
				t.Errorf("the update took only %d requests", position)
			}
			return
		}
		c.Emulator.ClearFaults()
		c.settled(state, after)
	}
}

func TestInventoryRenamesAGroup(t *testing.T) {
	c := newAccessCase(t, "iacm_ansible_inventory")
	named := func(name string) Doc { return Doc{"groups": []any{Doc{"identifier": "web", "name": name}}} }
	c.settled(c.settled(State{}, named("Old")), named("New"))
	c.wantHeld("ansible_inventory", "groups.name", "New")
}

func TestProviderFileFollowsItsContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), `a "b"; é.zip`)
	write := func(content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	write("PK\x00\xff")
	c := newAccessCase(t, "infra_provider_version_file")
	c.config["file_path"] = path
	state := c.settled(State{}, nil)
	if want := `1/1.0.0/a "b"; é.zip`; state.ID() != want {
		t.Errorf("the ID is %q, want %q", state.ID(), want)
	}
	c.wantHeld("infra_provider_file", "sha256", fmt.Sprintf("%x", sha256.Sum256([]byte("PK\x00\xff"))))
	write("edited")
	if !must(c.Plan(state, c.config)).Replaces {
		t.Error("an edit does not replace it")
	}
}

func TestProviderVersionThatIsPublishedIsLetGoWithAWarning(t *testing.T) {
	c := newAccessCase(t, "infra_provider_version")
	state := c.settled(State{}, nil)
	must(c.Create("harness_platform_infra_provider_version_publish", Doc{"provider_id": "1", "version": "1.0.0"}))
	must(c.Delete(state))
	c.wantHeld("infra_provider_version", "published", "true")
	if messages := fmt.Sprint(c.Messages()); !strings.Contains(messages, "1/1.0.0 stays in the registry") {
		t.Errorf("the messages are %s", messages)
	}
}
