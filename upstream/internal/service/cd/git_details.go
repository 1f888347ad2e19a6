package cd

import (
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/gitstore"
)

// serviceGitDetails is the Git storage of services and overrides.
func serviceGitDetails() *Field {
	return Group(
		gitstore.Details("branch", gitstore.Branching(Bool), gitstore.HarnessCode("is_harness_code_repo")),
		gitstore.ImportFlag().Computed(),
		gitstore.ForceFlag().Computed(),
	)
}

// environmentGitDetails is the Git storage of environments and infrastructures.
func environmentGitDetails() *Field {
	const why = "Harness finds the file by `connector_ref` and `repo_name`"
	return gitstore.Details("branch",
		gitstore.Branching(String),
		gitstore.HarnessCode("is_harnesscode_repo"),
		gitstore.ImportFlag().Computed(),
		gitstore.ForceFlag().Computed(),
		String("parent_entity_connector_ref", "Connector of an entity that refers to it.").Computed().Unused(why),
		String("parent_entity_repo_name", "Repository of an entity that refers to it.").Computed().Unused(why),
	)
}

// serviceGitOnly adds what data sources lack of serviceGitDetails alone.
func serviceGitOnly(omit ...string) []string {
	return append(omit, "import_from_git", "is_force_import", "git_details.is_harness_code_repo")
}

// environmentGitOnly adds what data sources lack of environmentGitDetails alone.
func environmentGitOnly(omit ...string) []string {
	return append(omit, gitstore.Omitted(
		"import_from_git", "is_force_import", "is_harnesscode_repo", "parent_entity_connector_ref", "parent_entity_repo_name")...)
}

// onBranch lets a data source choose the branch to read.
func onBranch(lookup *Lookup) *Lookup {
	lookup.Omit = append(lookup.Omit, gitstore.Omitted(
		"store_type", "connector_ref", "file_path", "base_branch", "is_new_branch",
		"commit_message", "last_commit_id", "last_object_id")...)
	inputs := []string{
		"git_details", "git_details.branch", "git_details.repo_name", "git_details.load_from_fallback_branch", "git_details.load_from_cache",
	}
	lookup.Computed = slices.DeleteFunc(inputs, func(path string) bool { return slices.Contains(lookup.Omit, path) })
	return lookup
}
