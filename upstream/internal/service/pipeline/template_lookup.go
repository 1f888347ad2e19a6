package pipeline

import (
	"cmp"
	"context"
	"errors"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
)

var templateLookup = &Lookup{
	Doc:      "Looks up one version of a template: the stable one, unless `version` is given.",
	Optional: []string{"identifier", "name", "version", "is_stable", "org_id", "project_id"},
	Omit:     []string{"comments", "force_delete", "import_from_git", "git_import_details", "template_import_request"},
	Extra: func() Fields {
		return Fields{
			Outputs(
				Description(),
				Tags(),
				String("store_type", `"INLINE" if Harness stores it, and "REMOTE" if Git does.`),
				String("connector_ref", "Connector that reaches its repository."),
			),
			String("branch_name", "Branch to read, if it is stored in Git.").Local(),
			String("child_type", `Kind of step or stage that it makes, such as "ShellScript".`),
			String("scope", `Whether it belongs to the "account", an "org" or a "project".`),
			Block("git_details", "Where it is stored, if that is a Git repository.",
				String("branch_name", "Branch that holds the file."),
				String("file_path", "Path of the file."),
				String("file_url", "Address of the file."),
				String("repo_name", "Name of the repository."),
				String("repo_url", "Address of the repository."),
				String("last_commit_id", "Commit at which the file was read.").Computed().Wire("commit_id"),
				String("last_object_id", "Git's ID of the file's content.").Computed().Wire("object_id"),
			),
		}
	},
	Find: func(ctx context.Context, call *Call) (Doc, error) {
		if call.ID == "" && call.Text("name") == "" {
			return nil, errors.New("give its identifier or its name")
		}
		version := call.Text("version")
		if call.ID == "" {
			if _, err := call.FindBy(ctx, "name"); err != nil {
				return nil, err
			}
		}
		branch := Doc{"branch_name": cmp.Or(call.Text("branch_name"), call.Text("git_details.branch_name"))}
		return versions{templates}.Read(ctx, call.With("version", version).With("git_details", branch).With("is_stable", nil))
	},
}
