package policy

import (
	"maps"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// The API's description has Harness follow a policy's file on the default branch, and a read name any other in git_branch.
// A record holds the file as it was made or as the default branch has it, and under this key as the other branches have it.
const branches = "branches"

// otherBranch returns the branch that a request names, or "" for the default one.
func otherBranch(c *kit.Call, policy *kit.Record) string {
	if name := c.Query.Get("git_branch"); name != "main" && kit.Text(policy.Data, "git_connector_ref") != "" {
		return name
	}
	return ""
}

func fileOf(policy kit.Doc) kit.Doc {
	return kit.Doc{"rego": policy["rego"], "git_commit_sha": policy["git_commit_sha"], "git_file_id": policy["git_file_id"]}
}

func readOnBranch(c *kit.Call, r *kit.Record) (any, error) {
	if name := otherBranch(c, r); name != "" {
		file, exists := kit.Child(r.Data, branches)[name].(kit.Doc)
		if !exists {
			return nil, c.Family.NotFound("branch", name)
		}
		maps.Copy(r.Data, file)
	}
	return policies.Render(c, r), nil
}

// commit gives a policy that is stored in Git a new commit, if the write builds on its branch's last.
func commit(c *kit.Call, r, old *kit.Record) error {
	if kit.Text(r.Data, "git_connector_ref") == "" {
		return nil
	}
	name, files := otherBranch(c, r), kit.Doc{}
	maps.Copy(files, kit.Child(r.Data, branches))
	if old != nil {
		last, exists := files[name].(kit.Doc)
		if isNew := c.Query.Get("git_is_new_branch") == "true"; isNew && exists {
			return kit.Invalid("branch [%s] already exists", name)
		} else if isNew {
			last, exists = files[c.Query.Get("git_base_branch")].(kit.Doc)
		}
		if !exists {
			last = old.Data
		}
		if given := c.Query.Get("git_commit_sha"); given != last["git_commit_sha"] {
			return kit.Invalid("commit [%s] is not the file's last", given)
		}
	}
	r.Data["git_commit_sha"], r.Data["git_file_id"] = kit.UID(c.Store, "policy_commit"), kit.UID(c.Store, "policy_file")
	if name != "" {
		files[name], r.Data[branches] = fileOf(r.Data), files
		if old != nil {
			maps.Copy(r.Data, fileOf(old.Data))
		}
	}
	return nil
}
