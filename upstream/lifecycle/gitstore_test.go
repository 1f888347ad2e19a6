package lifecycle

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func pipelineInGit(id, timeout string, details ...Doc) Doc {
	git := Doc{"store_type": "REMOTE", "connector_ref": "github", "repo_name": "platform", "branch_name": "main", "file_path": id + ".yaml"}
	for _, more := range details {
		for name, value := range more {
			git[name] = value
		}
	}
	text := fmt.Sprintf("pipeline:\n  identifier: %s\n  name: Build\n  timeout: %s\n", id, timeout)
	return inWeb(Doc{"identifier": id, "name": "Build", "yaml": text, "git_details": []any{git}})
}

func TestThirtyPipelinesOnOneBranchAreUpdatedInOneRun(t *testing.T) {
	d := newDelivery(t)
	states, errs := make([]State, 30), make([]error, 30)
	for i := range states {
		states[i] = d.create("pipeline", pipelineInGit(fmt.Sprint("p", i), "1h"))
	}
	var together sync.WaitGroup
	for i := range states {
		together.Go(func() { states[i], errs[i] = d.Apply(states[i], pipelineInGit(states[i].ID(), "2h")) })
	}
	together.Wait()
	for i := range states {
		state := d.got(states[i], errs[i])
		d.mentions(d.fileOn("main", state.ID()+".yaml"), "2h")
		d.settled(state, pipelineInGit(state.ID(), "2h"))
	}
	for _, request := range d.Emulator.Requests() {
		if request.Status >= http.StatusBadRequest {
			t.Fatalf("%s %s was refused, so the writes did not take turns", request.Method, request.Path)
		}
	}
}

func TestAGitUpdateWhoseReplyIsLostConverges(t *testing.T) {
	d := newDelivery(t)
	state := d.create("pipeline", pipelineInGit("build", "1h"))
	lost := emulator.Fault{Match: requestTo("PUT", "/build"), AfterWrite: true, Reset: true, Times: 1}
	d.Emulator.Inject(lost)
	state = d.settled(d.got(d.Apply(state, pipelineInGit("build", "2h"))), pipelineInGit("build", "2h"))

	lost.Times = 0
	d.Emulator.Inject(lost)
	state, err := d.Apply(state, pipelineInGit("build", "3h"))
	d.mentions(err, "no reply")
	d.Emulator.ClearFaults()
	d.settled(d.got(d.Apply(state, pipelineInGit("build", "3h"))), pipelineInGit("build", "3h"))
	d.mentions(d.fileOn("main", "build.yaml"), "3h")
}

func TestAGitUpdateOutlastsAnotherWriter(t *testing.T) {
	d := newDelivery(t)
	state := d.create("pipeline", pipelineInGit("build", "1h"))
	var once sync.Once
	d.Emulator.Inject(emulator.Fault{Match: func(r emulator.Request) bool {
		if requestTo("PUT", "/build")(r) {
			once.Do(func() { PlaceFile(d.Emulator, "platform", "main", "README.md", "news") })
		}
		return false
	}})
	d.got(d.Apply(state, pipelineInGit("build", "2h")))
	d.mentions(d.fileOn("main", "build.yaml"), "2h")
	d.mentions(d.fileOn("main", "README.md"), "news")
}

func TestAGitUpdateStartsABranch(t *testing.T) {
	d := newDelivery(t)
	config := pipelineInGit("build", "2h", Doc{"branch_name": "try/longer", "base_branch": "main"})
	d.settled(d.got(d.Apply(d.create("pipeline", pipelineInGit("build", "1h")), config)), config)
	d.mentions(d.fileOn("main", "build.yaml"), "1h")
	imported := d.got(d.Import("harness_platform_pipeline", "acme/web/build/try/longer"))
	d.mentions(imported.Values["yaml"], "2h")
}

func TestAnEntityFollowsItsFileOnlyToWhereItIs(t *testing.T) {
	d := newDelivery(t)
	state := d.create("pipeline", pipelineInGit("build", "1h"))
	moved := pipelineInGit("build", "2h", Doc{"file_path": "ci/build.yaml"})
	state, err := d.Apply(state, moved)
	d.mentions(err, "must already be", "ci/build.yaml")
	state = d.settled(state, pipelineInGit("build", "1h"))

	PlaceFile(d.Emulator, "platform", "main", "ci/build.yaml", d.fileOn("main", "build.yaml").(string))
	d.settled(d.got(d.Apply(state, moved)), moved)
	d.mentions(d.fileOn("main", "ci/build.yaml"), "2h")
}

func TestAnUpdateSaysThatItCannotMoveAnEntityToGit(t *testing.T) {
	d := newDelivery(t)
	state := d.create("pipeline", inWeb(pipelineInGit("build", "1h"), Doc{"git_details": nil}))
	d.got(d.Apply(state, pipelineInGit("build", "2h")))
	d.mentions(strings.Join(d.Messages(), "\n"), "stays stored inline")
}

func TestAnImportedEntityKeepsWhatItsFileSays(t *testing.T) {
	const file = "environment:\n  identifier: qa\n  name: QA\n  type: PreProduction\n  tags: {team: web}\n  # why\n  variables: [%s]\n"
	d := newDelivery(t)
	PlaceFile(d.Emulator, "platform", "main", "qa.yaml", fmt.Sprintf(file, "first"))
	config := inWeb(Doc{"name": "qa-b2233f0", "type": "PreProduction", "git_details": []any{
		Doc{"import_from_git": true, "connector_ref": "github", "repo_name": "platform", "file_path": "qa.yaml"},
	}})
	state := d.settled(d.create("environment", config), config)
	if state.ID() != "qa" || tree.Text(state.Values, "git_details.branch") != "main" {
		t.Fatalf("state is %v", state.Values)
	}

	PlaceFile(d.Emulator, "platform", "main", "qa.yaml", fmt.Sprintf(file, "second"))
	config["type"] = "Production"
	d.settled(d.got(d.Apply(state, config)), config)
	d.mentions(d.fileOn("main", "qa.yaml"), "name: QA", "type: Production", "second", "# why", "team: web")
}

func TestALostImportIsFoundAgain(t *testing.T) {
	d := newDelivery(t)
	PlaceFile(d.Emulator, "platform", "next", "b.yaml", "pipeline: {identifier: build, name: Build, description: From Git}")
	d.Emulator.Inject(emulator.Fault{Match: requestTo("POST", "/import"), AfterWrite: true, Reset: true, Times: 1})
	config := inWeb(Doc{"identifier": "build", "name": "Build", "import_from_git": true, "git_import_info": []any{
		Doc{"connector_ref": "github", "repo_name": "platform", "branch_name": "next", "file_path": "b.yaml"},
	}})
	state := d.settled(d.create("pipeline", config), config)
	d.mentions(state.Values["description"], "From Git")
}
