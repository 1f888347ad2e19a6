package lifecycle

var (
	_ = hint("harness_platform_repo", Hints{Apart: [][]string{{"source"}, {"default_branch", "readme", "license", "git_ignore"}}})
	_ = hint("harness_platform_repo_webhook", Hints{LookupInputs: func(state Doc) Doc {
		inputs := Doc{}
		for _, name := range []string{"identifier", "repo_identifier", "org_id", "project_id", "url", "enabled", "insecure"} {
			inputs[name] = state[name]
		}
		return inputs
	}})
	_ = hint("harness_platform_repo_rule_branch", Hints{Values: map[string][]any{
		"state":    {"active", "monitor"},
		"user_ids": {[]any{"7"}, []any{"8", "9"}},
		// Harness sorts these, and an import cannot know the order of a program.
		"allow_merge_strategies": {[]any{"squash"}, []any{"merge", "rebase"}},
	}})
)
