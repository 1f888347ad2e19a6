package lifecycle

import (
	"github.com/pulumi/pulumi-harness/emulator"
)

// gitopsHint completes hints with the account, which replies repeat.
func gitopsHint(name string, h Hints) bool {
	if h.Values == nil {
		h.Values = map[string][]any{}
	}
	h.Values["account_id"] = []any{emulator.AccountID}
	return hint("harness_platform_gitops_"+name, h)
}

// gitopsVersions names the versions of write-only credentials.
func gitopsVersions(block string, names ...string) []string {
	for i, name := range names {
		names[i] = block + "." + name + "_wo_version"
	}
	return names
}

// gitopsSignIn gives each way to sign in to a repository configurations of its own.
func gitopsSignIn(block string, h Hints) Hints {
	h.Triggers = gitopsVersions(block, "password", "ssh_private_key", "tls_client_cert_data", "tls_client_cert_key", "github_app_private_key")
	for _, way := range [][]string{
		{"password"},
		{"ssh_private_key"},
		{"tls_client_cert_data", "tls_client_cert_key"},
		{"github_app_private_key", "github_app_id", "github_app_installation_id", "github_app_enterprise_base_url"},
	} {
		for i, name := range way {
			way[i] = block + "." + name
		}
		h.Apart = append(h.Apart, way)
	}
	return h
}

var _ = gitopsHint("agent", Hints{Values: map[string][]any{
	"type": {"MANAGED_ARGO_PROVIDER", "CONNECTED_ARGO_PROVIDER"}, "operator": {"ARGO", "FLAMINGO"},
}})

var _ = gitopsHint("repository", gitopsSignIn("repo", Hints{}))

var _ = gitopsHint("cluster", Hints{
	Keep:   []string{"request", "request.cluster", "request.cluster.config.cluster_connection_type"},
	Values: map[string][]any{"updated_fields": {[]any{"name"}}},
	Triggers: gitopsVersions("request.cluster.config",
		"password", "bearer_token", "tls_client_config.ca_data", "tls_client_config.cert_data", "tls_client_config.key_data"),
})

var _ = gitopsHint("applications", Hints{
	Keep:   []string{"application.metadata.name", "application.spec"},
	Values: map[string][]any{"repo_ids": {[]any{"manifests"}}},
	Apart:  [][]string{{"skip_repo_validation"}},
	Adjust: func(config Doc, _ bool) {
		if config["skip_repo_validation"] != nil {
			config["skip_repo_validation"] = true
			delete(config, "repo_id")
			delete(config, "repo_ids")
		}
	},
})
