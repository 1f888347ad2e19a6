package lifecycle

import (
	"fmt"
	"maps"
	"net/http"
	"sync"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func pipelineInGit(id, timeout string, details ...Doc) Doc {
	git := Doc{"store_type": "REMOTE", "connector_ref": "github", "repo_name": "platform", "branch_name": "main", "file_path": id + ".yaml"}
	for _, more := range details {
		maps.Copy(git, more)
	}
	text := fmt.Sprintf("pipeline:\n  identifier: %s\n  name: Build\n  timeout: %s\n", id, timeout)
	return inWeb(Doc{"identifier": id, "name": "Build", "yaml": text, "git_details": []any{git}})
}

// fileOn returns the content of a file in the repository "platform", or nil.
func (f fixture) fileOn(branch, path string) any {
	for _, file := range f.objects("git_file") {
		if file.Parent == "platform:"+branch && file.ID == path {
			return file.Data["content"]
		}
	}
	return nil
}

func TestThirtyPipelinesOnOneBranchAreUpdatedInOneRun(t *testing.T) {
	f := newParallelFixture(t)
	states, errs := make([]State, 30), make([]error, 30)
	for i := range states {
		states[i] = f.create("platform_pipeline", pipelineInGit(fmt.Sprint("p", i), "1h"))
	}
	var together sync.WaitGroup
	for i := range states {
		together.Go(func() { states[i], errs[i] = f.Apply(states[i], pipelineInGit(states[i].ID(), "2h")) })
	}
	together.Wait()
	for i := range states {
		state := f.must(states[i], errs[i])
		f.wantText(f.fileOn("main", state.ID()+".yaml"), "2h")
		f.wantSettled(state, pipelineInGit(state.ID(), "2h"))
	}
	for _, request := range f.Emulator.Requests() {
		if request.Status >= http.StatusBadRequest {
			t.Fatalf("%s %s was refused, so the writes did not take turns", request.Method, request.Path)
		}
	}
}

func TestAGitUpdateWhoseReplyIsLostConverges(t *testing.T) {
	f := newParallelFixture(t)
	state := f.create("platform_pipeline", pipelineInGit("build", "1h"))
	lost := emulator.Fault{Match: requestTo("PUT", "/build"), AfterWrite: true, Reset: true, Times: 1}
	f.Emulator.Inject(lost)
	state = f.wantSettled(f.must(f.Apply(state, pipelineInGit("build", "2h"))), pipelineInGit("build", "2h"))

	lost.Times = 0
	f.Emulator.Inject(lost)
	state, err := f.Apply(state, pipelineInGit("build", "3h"))
	f.wantError(err, "no reply")
	f.Emulator.ClearFaults()
	f.wantSettled(f.must(f.Apply(state, pipelineInGit("build", "3h"))), pipelineInGit("build", "3h"))
	f.wantText(f.fileOn("main", "build.yaml"), "3h")
}

func TestAGitUpdateOutlastsAnotherWriter(t *testing.T) {
	f := newParallelFixture(t)
	state := f.create("platform_pipeline", pipelineInGit("build", "1h"))
	var once sync.Once
	f.Emulator.Inject(emulator.Fault{Match: func(r emulator.Request) bool {
		if requestTo("PUT", "/build")(r) {
			once.Do(func() { PlaceFile(f.Emulator, "platform", "main", "README.md", "news") })
		}
		return false
	}})
	f.must(f.Apply(state, pipelineInGit("build", "2h")))
	f.wantText(f.fileOn("main", "build.yaml"), "2h")
	f.wantText(f.fileOn("main", "README.md"), "news")
}

func TestAGitUpdateStartsABranch(t *testing.T) {
	f := newParallelFixture(t)
	config := pipelineInGit("build", "2h", Doc{"branch_name": "try/longer", "base_branch": "main"})
	f.wantSettled(f.must(f.Apply(f.create("platform_pipeline", pipelineInGit("build", "1h")), config)), config)
	f.wantText(f.fileOn("main", "build.yaml"), "1h")
	imported := f.must(f.Import("harness_platform_pipeline", "acme/web/build/try/longer"))
	f.wantText(imported.Values["yaml"], "2h")
}

func TestAnEntityFollowsItsFileOnlyToWhereItIs(t *testing.T) {
	f := newParallelFixture(t)
	state := f.create("platform_pipeline", pipelineInGit("build", "1h"))
	moved := pipelineInGit("build", "2h", Doc{"file_path": "ci/build.yaml"})
	state, err := f.Apply(state, moved)
	f.wantError(err, "must already be", "ci/build.yaml")
	state = f.wantSettled(state, pipelineInGit("build", "1h"))

	PlaceFile(f.Emulator, "platform", "main", "ci/build.yaml", f.fileOn("main", "build.yaml").(string))
	f.wantSettled(f.must(f.Apply(state, moved)), moved)
	f.wantText(f.fileOn("main", "ci/build.yaml"), "2h")
}

func TestAnUpdateSaysThatItCannotMoveAnEntityToGit(t *testing.T) {
	f := newParallelFixture(t)
	state := f.create("platform_pipeline", inWeb(pipelineInGit("build", "1h"), Doc{"git_details": nil}))
	f.must(f.Apply(state, pipelineInGit("build", "2h")))
	f.wantMessage("stays stored inline")
}

func TestAnImportedEntityKeepsWhatItsFileSays(t *testing.T) {
	const file = "environment:\n  identifier: qa\n  name: QA\n  type: PreProduction\n  tags: {team: web}\n  # why\n  variables: [%s]\n"
	f := newParallelFixture(t)
	PlaceFile(f.Emulator, "platform", "main", "qa.yaml", fmt.Sprintf(file, "first"))
	config := inWeb(Doc{"name": "qa-b2233f0", "type": "PreProduction", "git_details": []any{
		Doc{"import_from_git": true, "connector_ref": "github", "repo_name": "platform", "file_path": "qa.yaml"},
	}})
	state := f.wantSettled(f.create("platform_environment", config), config)
	if state.ID() != "qa" || tree.Text(state.Values, "git_details.branch") != "main" {
		t.Fatalf("state is %v", state.Values)
	}

	PlaceFile(f.Emulator, "platform", "main", "qa.yaml", fmt.Sprintf(file, "second"))
	config["type"] = "Production"
	f.wantSettled(f.must(f.Apply(state, config)), config)
	f.wantText(f.fileOn("main", "qa.yaml"), "name: QA", "type: Production", "second", "# why", "team: web")
}

func TestALostImportIsFoundAgain(t *testing.T) {
	f := newParallelFixture(t)
	PlaceFile(f.Emulator, "platform", "next", "b.yaml", "pipeline: {identifier: build, name: Build, description: From Git}")
	f.Emulator.Inject(emulator.Fault{Match: requestTo("POST", "/import"), AfterWrite: true, Reset: true, Times: 1})
	config := inWeb(Doc{"identifier": "build", "name": "Build", "import_from_git": true, "git_import_info": []any{
		Doc{"connector_ref": "github", "repo_name": "platform", "branch_name": "next", "file_path": "b.yaml"},
	}})
	state := f.wantSettled(f.create("platform_pipeline", config), config)
	f.wantText(state.Values["description"], "From Git")
}
