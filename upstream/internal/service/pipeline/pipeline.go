package pipeline

import (
	"context"

	"github.com/pulumi/pulumi-harness/upstream/internal/definition"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/gitstore"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const inProject = "/v1/orgs/{org_id}/projects/{project_id}"

var pipelines = gitstore.Store{
	REST: Routes(inProject + "/pipelines/{id}").Listed().With(REST{
		Get: "GET " + inProject + "/pipelines/{id}?branch_name={git.branch}&template_applied={template_applied}",
	}),
	Import:        "POST " + inProject + "/pipelines/{id}/import",
	ImportBody:    gitstore.Verbatim("git_import_info", "pipeline_import_request"),
	Move:          "PUT /pipeline/api/pipelines/{id}/update-git-metadata?{scope}&" + gitstore.MoveQuery,
	Announce:      "PUT " + inProject + "/pipelines/{id}/git-metadata",
	UpdateDetails: commitDetails("last_commit_id", "is_harness_code_repo"),
	Definition:    definition.YAML{Attribute: "yaml", Wire: "pipeline_yaml", Root: "pipeline", MustAgree: true, TwoSyntaxes: true},
}

var _ = Register(Resource{
	Name:   "harness_platform_pipeline",
	Doc:    "A pipeline, defined in YAML and stored in Harness or in Git.",
	Family: V1,
	Fields: func() Fields {
		applied := String("template_applied_pipeline_yaml", "The definition with its templates filled in.").Unsent().From("yaml")
		return Fields{
			pipelines.Definition.Entity(),
			ProjectInRoute(),
			pipelines.Definition.Field("Its definition. It is needed unless the pipeline is imported from Git.").Computed(),
			Bool("template_applied", "Whether to fill in `template_applied_pipeline_yaml`.").Local(),
			applied.KeptIfUnset().SetByHarness("Harness works it out"),
			gitstore.Details("branch_name", gitstore.HarnessCode("is_harness_code_repo")),
			gitstore.ImportFlag(),
			gitstore.ImportSource("git_import_info"),
			importRequest("pipeline"),
		}
	},
	API:    withStoreType{pipelines},
	Import: ImportInProject + "[/{git_details.branch_name...}]",
	Reread: true,
	Lookup: inProjectLookup("pipeline"),
})

// withStoreType always sends a store type in a create, because Harness fails without one in an account that has no default.
type withStoreType struct{ gitstore.Store }

func (w withStoreType) Create(ctx context.Context, call *Call) (Doc, error) {
	if call.Text("git_details.store_type") == "" {
		store := "INLINE"
		if call.Text("git_details.file_path") != "" {
			store = "REMOTE"
		}
		tree.Put(call.Body, "git_details.store_type", store)
	}
	return w.Store.Create(ctx, call)
}

func importRequest(kind string, own ...*Field) *Field {
	return Block(kind+"_import_request", "What to call it when `import_from_git` is set.",
		String(kind+"_name", "Its name, which should be the one in the file."),
		String(kind+"_description", "Its description."),
		Group(own...),
	).Local()
}

// inProjectLookup is the data source of pipelines and input sets.
func inProjectLookup(kind string, parents ...string) *Lookup {
	return &Lookup{
		Required: append(parents, "org_id", "project_id"),
		Optional: []string{"identifier", "name", "git_details"},
		Computed: []string{"git_details.base_branch", "git_details.last_commit_id", "git_details.last_object_id"},
		Omit:     []string{"import_from_git", "git_import_info", kind + "_import_request", "git_details.is_harness_code_repo"},
	}
}

// commitDetails adds to the Git details that every update takes.
func commitDetails(more ...string) []string {
	return append([]string{"branch_name", "base_branch", "commit_message", "last_object_id"}, more...)
}
