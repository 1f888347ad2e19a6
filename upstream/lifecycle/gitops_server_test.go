package lifecycle

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestGitOpsClusterSendsNoMaskedEnvironment(t *testing.T) {
	const path, stored = "request.cluster.config.exec_provider_config", "cluster.config.execProviderConfig.env"
	f := newExample(t, "platform_gitops_cluster")
	tree.Put(f.config, path, []any{Doc{"command": "auth", "env": Doc{"KEY": "first-key"}}})
	state := f.converge(State{}, nil)
	assert.Equal(t, Doc{"KEY": ""}, tree.At(f.must(f.Import(state.Type, "acme/web/main/local")).Values, path+".env"))

	tree.Put(f.config, path+".command", "auth2")
	state = f.converge(state, nil)
	f.wantAllStored("gitops_cluster", stored, "map[KEY:first-key]")
	tree.Put(f.config, path+".env", Doc{"KEY": "second-key"})
	state = f.converge(state, nil)
	f.wantAllStored("gitops_cluster", stored, "map[KEY:second-key]")
	delete(tree.Object(tree.At(f.config, path)), "env")
	f.converge(state, nil)
	f.wantAllStored("gitops_cluster", stored, "<nil>")
}

func TestGitOpsClusterKeepsWhatAReplyLeavesOut(t *testing.T) {
	f := newExample(t, "platform_gitops_cluster")
	cluster := tree.Object(tree.At(f.config, "request.cluster"))
	cluster["labels"], cluster["annotations"], cluster["namespaces"] = Doc{"tier": "web"}, Doc{"note": "ours"}, []any{"shop"}
	tree.Put(cluster, "config.exec_provider_config", []any{Doc{"command": "auth", "args": []any{"aws"}, "env": Doc{"KEY": "a-key"}}})
	state := f.converge(State{}, nil)
	for _, path := range []string{"labels", "annotations", "namespaces", "config.execProviderConfig.args", "config.execProviderConfig.env"} {
		f.editStored(f.only("gitops_cluster"), "cluster."+path, nil)
	}
	f.wantDrift(state, false)
	f.editStored(f.only("gitops_cluster"), "cluster.labels", Doc{"tier": "other"})
	f.wantDrift(state, true)
}

func TestGitOpsClusterSettlesAsArgoSpellsIt(t *testing.T) {
	f := newExample(t, "platform_gitops_cluster")
	cluster := tree.Object(tree.At(f.config, "request.cluster"))
	cluster["server"] = "https://k8s.example.com/"
	delete(cluster, "name")
	state := f.converge(State{}, nil)
	f.wantAllStored("gitops_cluster", "cluster.server", "https://k8s.example.com")
	cluster["server"] = "https://moved.example.com"
	f.converge(state, nil)
	f.wantAllStored("gitops_cluster", "cluster.name", "https://moved.example.com")
}

func TestGitOpsImportAgreesWithTheStateThatMadeIt(t *testing.T) {
	for _, c := range []struct {
		name, path string
		given      any
	}{
		{"cluster", "request.upsert", true},
		{"gnupg", "request.upsert", true},
		{"applications", "identifier", "storefront"},
		{"applications", "identifier", nil},
		{"app_project", "project.spec.orphaned_resources", []any{Doc{"warn": false}}},
	} {
		f := newExample(t, "platform_gitops_"+c.name)
		tree.Put(f.config, c.path, c.given)
		state := f.converge(State{}, nil)
		imported := f.must(f.Import(state.Type, "acme/web/main/"+state.ID()))
		assert.NotNil(t, tree.At(imported.Values, c.path), c.name)
		assert.Empty(t, Differences(Doc{"": tree.At(state.Values, c.path)}, Doc{"": tree.At(imported.Values, c.path)}), c.name)
	}
}

func TestGitOpsAgentYAMLIsPassedOnAsItCame(t *testing.T) {
	const manifests = "spec:\n  replicas: 1\n  version: 1.10\n---\ndata:\n  PORT: \"8080\"\n  MODE: 0755\n"
	f := newExample(t, "platform_gitops_agent")
	f.Emulator.Inject(emulator.Fault{Body: manifests, Header: http.Header{"Content-Type": {"application/yaml"}}})
	for _, name := range []string{"deploy", "operator"} {
		found := f.lookup("harness_platform_gitops_agent_"+name+"_yaml", inWeb(Doc{"identifier": "main", "namespace": "argocd"}))
		assert.Equal(t, manifests, found["yaml"])
	}
}
