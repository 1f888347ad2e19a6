package lifecycle

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const gitopsPrefix = "harness_platform_gitops_"

// gitopsExample prepares a resource's example, and returns its configuration.
func gitopsExample(t *testing.T, name string) (*life, Doc) {
	l := &life{T: t, Stack: NewStack(t, StoppedClock())}
	return l, l.Prepare(t, gitopsPrefix+name)
}

func (l *life) gitopsCreate(name string, config Doc) State {
	l.Helper()
	return l.converge("create", State{Type: gitopsPrefix + name}, config)
}

// gitopsStored returns what the emulator holds of a kind.
func (l *life) gitopsStored(kind string) (stored []Doc) {
	for _, object := range l.Emulator.Objects() {
		if object.Kind == "gitops_"+kind {
			stored = append(stored, object.Data)
		}
	}
	return stored
}

func TestGitOpsAgentKeepsItsToken(t *testing.T) {
	for _, replyIsLost := range []bool{false, true} {
		l := &life{T: t, Stack: NewStack(t, emulator.Options{})}
		config := l.Prepare(t, gitopsPrefix+"agent")
		if replyIsLost {
			l.Emulator.Inject(replyLost.Fault)
		}
		state := l.gitopsCreate("agent", config)
		config["name"] = "Renamed"
		token := l.converge("update", state, config).Values["agent_token"]
		found := check(l, l.Lookup)(state.Type, Doc{"identifier": "main", "org_id": "acme", "project_id": "web", "with_credentials": true})
		if token == "" || token != found["agent_token"] || found["is_authenticated"] != false {
			t.Errorf("reply lost: %v. State has the token %q, and a lookup gives %v", replyIsLost, token, found)
		}
	}
}

func TestGitOpsWriteOnlyTwinReplacesACredential(t *testing.T) {
	l, config := gitopsExample(t, "repo_cred")
	state := l.gitopsCreate("repo_cred", config)
	creds := tree.Object(config["creds"])
	delete(creds, "password")
	for version, password := range []string{"first-password", "second-password"} {
		creds["password_wo"], creds["password_wo_version"] = password, version+1
		state = l.converge("rotate", state, config)
		if got := tree.Text(l.gitopsStored("repo_cred")[0], "creds.password"); got != password {
			t.Errorf("the server has %q, want %q", got, password)
		}
		if text := fmt.Sprint(state.Values); strings.Contains(text, password) || strings.Contains(text, "an-access-token") {
			t.Errorf("state holds a password: %s", text)
		}
	}
}

func TestGitOpsRefusalsAtPreview(t *testing.T) {
	for _, c := range []struct{ name, path, value, want string }{
		{"repo_cred", "creds.ssh_private_key", "key", "one way to sign in"},
		{"repo_cred", "creds.password_wo", "word", "set only one of"},
		{"repository", "repo.password_wo", "word", "needs `password_wo_version`"},
		{"applications", "application.metadata.name", "other", "make them the same"},
	} {
		l, config := gitopsExample(t, c.name)
		tree.Put(config, c.path, c.value)
		if _, err := l.Validate(gitopsPrefix+c.name, config); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v, want %q", c.name, c.path, err, c.want)
		}
	}
}

func TestGitOpsTakesOverOnlyWithUpsert(t *testing.T) {
	for name, path := range map[string]string{
		"repository": "upsert", "repo_cred": "upsert", "applications": "upsert", "app_project": "upsert", "applicationset": "upsert",
		"cluster": "request.upsert", "gnupg": "request.upsert", "repo_cert": "request.upsert",
	} {
		l, config := gitopsExample(t, name)
		first := check(l, l.Create)(gitopsPrefix+name, config)
		if state, err := l.Create(first.Type, config); state.Exists() || err == nil || !strings.Contains(err.Error(), "import") {
			t.Errorf("%s: a second create gives %q and %v", name, state.ID(), err)
		}
		tree.Put(config, path, true)
		if state := check(l, l.Create)(first.Type, config); state.ID() != first.ID() {
			t.Errorf("%s: an upsert gives %q, not %q", name, state.ID(), first.ID())
		}
	}
}

func TestGitOpsAgentOfAWiderScope(t *testing.T) {
	l, config := gitopsExample(t, "repository")
	agent := l.gitopsCreate("agent", Doc{"identifier": "shared", "name": "Shared", "type": "MANAGED_ARGO_PROVIDER"})
	config["agent_id"] = agent.Values["prefixed_identifier"]
	for _, wider := range []string{"", "project_id", "org_id"} {
		delete(config, wider)
		if state := l.gitopsCreate("repository", config); state.Values["agent_id"] != "account.shared" {
			t.Errorf("agent_id is %q", state.Values["agent_id"])
		}
	}
	if count := len(l.gitopsStored("repository")); count != 3 {
		t.Errorf("%d repositories, want one in each scope", count)
	}
}

func TestGitOpsClusterLeavesOutUnusedAccess(t *testing.T) {
	l, config := gitopsExample(t, "cluster")
	tree.Put(config, "request.cluster.config", []any{Doc{"cluster_connection_type": "IRSA", "username": "admin", "role_a_r_n": "arn"}})
	warnings := check(l, l.Validate)(gitopsPrefix+"cluster", config)
	l.gitopsCreate("cluster", config)
	sent := tree.Object(tree.At(l.gitopsStored("cluster")[0], "cluster.config"))
	if sent["username"] != nil || sent["roleARN"] != "arn" || !strings.Contains(fmt.Sprint(warnings), "`username` is not sent") {
		t.Errorf("sent %v, with the warnings %v", sent, warnings)
	}
}

func TestGitOpsEmptyAutomatedBlockCounts(t *testing.T) {
	const path = "application.spec.sync_policy"
	l, config := gitopsExample(t, "applications")
	tree.Put(config, path, []any{Doc{"automated": []any{Doc{}}}})
	state := l.gitopsCreate("applications", config)
	imported := check(l, l.Import)(state.Type, "acme/web/main/storefront")
	if tree.At(l.gitopsStored("application")[0], "application.spec.syncPolicy.automated") == nil ||
		tree.IsZero(tree.At(imported.Values, path+".automated")) {
		t.Errorf("the block was lost: %v", imported.Values)
	}
}

func TestGitOpsProjectDeleteWaitsForApplications(t *testing.T) {
	l, config := gitopsExample(t, "applications")
	project := l.gitopsCreate("app_project", Doc{
		"org_id": "acme", "project_id": "web", "agent_id": "main",
		"project": []any{Doc{"metadata": []any{Doc{"name": "shop"}}, "spec": []any{Doc{"description": "Shop"}}}},
	})
	tree.Put(config, "application.spec.project", "shop")
	l.gitopsCreate("applications", config)

	var cancel context.CancelFunc
	l.Driver.Context, cancel = context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	if state, err := l.Delete(project); !state.Exists() || err == nil || !strings.Contains(err.Error(), "waiting for the applications") {
		t.Fatalf("a delete that runs out of time gives %v", err)
	}

	l.Driver.Context = t.Context()
	deletes := 0
	l.Emulator.Inject(emulator.Fault{Match: func(r emulator.Request) bool {
		if r.Method != http.MethodDelete {
			return false
		}
		if deletes++; deletes == 3 {
			l.Emulator.Remove(emulator.Object{Kind: "gitops_application", Org: "acme", Project: "web", Parent: "main", ID: "storefront"})
		}
		return false
	}})
	if _, err := l.Delete(project); err != nil || deletes != 3 || len(l.gitopsStored("app_project")) != 0 {
		t.Errorf("after %d requests: %v", deletes, err)
	}
}

func TestGitOpsCertificatesTouchOnlyTheirOwn(t *testing.T) {
	const path = "request.certificates.items"
	certificate := func(host, kind string) Doc {
		return Doc{"server_name": host, "cert_type": kind, "cert_data": "ZGF0YQ=="}
	}
	l, config := gitopsExample(t, "repo_cert")
	hosts := func() (names []string) {
		for _, stored := range l.gitopsStored("repo_cert") {
			names = append(names, fmt.Sprint(stored["serverName"], " ", stored["certType"]))
		}
		return names
	}
	tree.Put(config, path, []any{certificate("a.example.com", "https")})
	l.gitopsCreate("repo_cert", config)
	tree.Put(config, path, []any{certificate("a.example.com", "ssh"), certificate("[b.example.com]:22", "ssh"), certificate("c", "ssh")})
	state := l.gitopsCreate("repo_cert", config)

	l.Emulator.Remove(emulator.Object{Kind: "gitops_repo_cert", Org: "acme", Project: "web", Parent: "main", ID: "c ssh "})
	if state = l.refresh(state); len(check(l, l.Plan)(state, config).Changes) == 0 {
		t.Error("a certificate that was removed elsewhere does not show")
	}
	tree.Put(config, path, []any{certificate("a.example.com", "ssh"), certificate("c", "ssh")})
	state = l.converge("update", state, config)
	if got := hosts(); !slices.Equal(got, []string{"a.example.com https", "a.example.com ssh", "c ssh"}) {
		t.Errorf("after the update: %v", got)
	}
	if _, err := l.Delete(state); err != nil || !slices.Equal(hosts(), []string{"a.example.com https"}) {
		t.Errorf("after the delete: %v, %v", hosts(), err)
	}
}

func TestGitOpsNestedGeneratorsAreKubernetesJSON(t *testing.T) {
	l, config := gitopsExample(t, "applicationset")
	list := Doc{"list": []any{Doc{"elements": []any{Doc{"limit": "1"}}}}}
	decision := Doc{"cluster_decision_resource": []any{Doc{"config_map_ref": "m", "requeue_after_seconds": "60"}}}
	matrix := func(generators ...any) Doc { return Doc{"matrix": []any{Doc{"generator": generators}}} }
	tree.Put(config, "applicationset.spec.generator", []any{matrix(matrix(list, decision), list)})
	l.gitopsCreate("applicationset", config)
	raw := tree.Text(l.gitopsStored("applicationset")[0], "applicationset.spec.generators.matrix.generators.matrix.raw")
	const want = `{"generators":[{"list":{"elements":[{"limit":"1"}]}},` +
		`{"clusterDecisionResource":{"configMapRef":"m","requeueAfterSeconds":60}}]}`
	if got := string(must(base64.StdEncoding.DecodeString(raw))); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGitOpsKeyUpsertCountsOnlyInACreate(t *testing.T) {
	l, config := gitopsExample(t, "gnupg")
	state := l.gitopsCreate("gnupg", config)
	tree.Put(config, "request.upsert", !tree.Flag(config, "request.upsert"))
	if changes := check(l, l.Plan)(state, config).Changes; len(changes) > 0 {
		t.Errorf("a plan shows %v", changes)
	}
}
