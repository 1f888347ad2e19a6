package cli

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// These tests are about state, so they need the real engine. Each stack holds many cases, because every run costs a second.

const (
	webPage = "<html><body>nginx</body></html>"
	inWeb   = `orgId: "${web.orgId}", projectId: "${web.identifier}"`
)

func TestEngineTracksExactlyWhatItMade(t *testing.T) {
	t.Parallel()
	program := project +
		entry("build", "platform:Pipeline", inWeb+`, identifier: build, yaml: "pipeline: {identifier: build, name: Build}"`) +
		entry("grant", "platform:RoleAssignments", inWeb+", roleIdentifier: _project_viewer, "+
			"resourceGroupIdentifier: _all_project_level_resources, principals: [{type: USER_GROUP, identifier: _project_all_users}]")
	for i := range 40 {
		program += entry(fmt.Sprint("o", i), "platform:Organization", fmt.Sprintf("identifier: o%02d", i))
	}
	s := impatient(t, program+entry("theirs", "platform:Organization", "identifier: theirs"))
	s.Emulator.Put(emulator.Object{Kind: "organization", ID: "theirs", Data: map[string]any{"identifier": "theirs", "name": "theirs"}})

	const outage = `{"code":"BUSY","message":"come back later","correlationId":"c-17"}`
	faults := []emulator.Fault{
		{Match: request("POST", "/ng/api/projects"), Times: 1, AfterWrite: true, Reset: true},
		{Match: request("POST", "/roleassignments"), Times: 1, AfterWrite: true, Reset: true},
		{Match: request("POST", "theirs"), Times: 1, AfterWrite: true, Reset: true},
		{Match: request("GET", "/pipelines/build"), Times: 1, Lag: true},
		{Match: request("POST", "o01"), Times: 1, AfterWrite: true, Status: 200, Body: "{}"},
		{Match: request("POST", "o02"), Times: 1, AfterWrite: true, Status: 200},
		{Match: request("POST", "o03"), Times: 1, AfterWrite: true, Status: 200, Body: webPage},
		{Match: request("POST", "o04"), Status: 200, Body: "{}"},
		{Match: request("POST", "o05"), Status: 400, Body: "{}"},
		{Match: request("POST", "o06"), Status: 503, Body: outage},
	}
	for _, fault := range faults {
		s.Emulator.Inject(fault)
	}
	output := s.Fail("up", "--yes", "--skip-preview", "--continue-on-error")
	const attempts = 11
	require.Equal(t, len(faults)+2*(attempts-1), s.Emulator.FaultsFired())
	requireOnce(t, output, `"o04" in account emulated: after 11 attempts: HTTP 200: the reply is empty`)
	requireOnce(t, output, `"o05" in account emulated: HTTP 400`)
	requireOnce(t, output, `"o06" in account emulated: after 11 attempts: HTTP 503 BUSY: come back later (correlation ID c-17)`)
	require.Regexp(t, `warning: trying again in \S+ after: HTTP 503 BUSY`, output)
	requireOnce(t, output, "older than the request")
	requireOnce(t, output, "pulumi import harness:platform/organization:Organization theirs theirs")

	state := s.Resources()
	for i := range 40 {
		_, exists := s.Emulator.Object("organization", "", "", fmt.Sprintf("o%02d", i))
		_, tracked := state[fmt.Sprint("o", i)]
		require.Equal(t, [2]bool{i < 4 || i > 6, i < 4 || i > 6}, [2]bool{exists, tracked}, "o%02d exists and is tracked", i)
	}
	require.NotContains(t, state, "theirs")
	require.Equal(t, "web", state["web"].ID)
	require.Equal(t, map[string]any{"url": "https://x:1"}, lifecycle.Only(t, s.Emulator, "project").Data["tags"])
	require.Equal(t, "build", state["build"].ID)
	require.Equal(t, "Build", lifecycle.Only(t, s.Emulator, "pipeline").Data["name"])
	require.Equal(t, lifecycle.Only(t, s.Emulator, "role_assignment").ID, state["grant"].ID)

	s.Emulator.ClearFaults()
	s.SetProgram(program)
	before := len(s.Emulator.Requests())
	s.Up()
	require.Equal(t, []string{"POST", "POST", "POST"}, writes(s, before), "a rerun makes only what is missing")
}

func TestEngineChangesOnlyWhatChanged(t *testing.T) {
	t.Parallel()
	const secret = "secretManagerIdentifier: harnessSecretManager"
	const pipeline = `pipeline:\n  identifier: build\n  name: Build\n`
	const template = `template:\n  identifier: kept\n  name: Kept\n  versionLabel: v1\n`
	first := project +
		entry("app", "platform:Project", `identifier: app, orgId: "${acme.id}"`) +
		entry("moved", "platform:SecretText", inWeb+", identifier: moved, valueType: Inline, value: ours, "+secret) +
		entry("key", "platform:SecretFile", inWeb+", identifier: key, filePath: key.txt, "+secret) +
		entry("kept", "platform:Template", inWeb+`, identifier: kept, version: v1, templateYaml: "`+template+`"`) +
		entry("step", "platform:Template", inWeb+`, identifier: wait, version: v1, `+
			`templateYaml: "template: {identifier: wait, name: Wait, versionLabel: v1}"`) +
		entry("build", "platform:Pipeline", inWeb+`, identifier: build, yaml: "`+pipeline+`"`) +
		entry("push", "platform:Triggers", inWeb+`, identifier: push, targetId: "${build.id}", yaml: "trigger: {identifier: push, name: Push}"`)
	s := impatient(t, first)
	writeKey := func(content string) {
		require.NoError(t, os.WriteFile(filepath.Join(s.Dir, "key.txt"), []byte(content), 0o600))
	}
	writeKey("first")
	s.Up()

	writeKey("second")
	const retyped = `\uFEFF---\r\n# ours\r\npipeline:\r\n    name: 'Build'\r\n    identifier: build\r\n`
	s.SetProgram(strings.NewReplacer(
		`${web.identifier}", identifier: moved`, `${app.identifier}", identifier: moved`,
		template, strings.ReplaceAll(template, "  ", "     "),
		"identifier: wait", "identifier: pause",
		pipeline, retyped,
	).Replace(first))
	before := len(s.Emulator.Requests())
	output := s.Up("--diff")
	require.ElementsMatch(t, []string{"POST", "DELETE", "POST", "DELETE", "PUT"}, writes(s, before), "two replacements and an upload")
	require.Regexp(t, `(?s)1 updated.*2 replaced`, output)
	_, inApp := s.Emulator.Object("secret", "acme", "app", "moved")
	_, inWeb := s.Emulator.Object("secret", "acme", "web", "moved")
	require.True(t, inApp && !inWeb, "the secret has moved")
	key, _ := s.Emulator.Object("secret", "acme", "web", "key")
	require.Equal(t, "c2Vjb25k", key.Data["fileContent"])
	exported := s.Export()
	require.Contains(t, exported, `"fileHash"`)
	for _, content := range []string{"first", "second"} {
		require.NotContains(t, output+exported, fmt.Sprintf("%x", sha256.Sum256([]byte(content))))
	}

	// pulumi-harness stored no hash.
	var state map[string]any
	require.NoError(t, json.Unmarshal([]byte(exported), &state))
	for _, entry := range state["deployment"].(map[string]any)["resources"].([]any) {
		outputs, _ := entry.(map[string]any)["outputs"].(map[string]any)
		delete(outputs, "fileHash")
	}
	text, err := json.Marshal(state)
	require.NoError(t, err)
	s.SetState(string(text))
	s.Preview("--expect-no-changes")

	s.Emulator.Inject(emulator.Fault{Match: request("GET", "/pipelines/build"), Status: http.StatusNotFound, Body: webPage})
	s.Emulator.Inject(emulator.Fault{
		Match: request("GET", "/triggers"), Status: http.StatusBadRequest,
		Body: `{"status":"ERROR","code":"INVALID_REQUEST","message":"Trigger push does not exist"}`,
	})
	requireOnce(t, s.Fail("refresh", "--yes", "--skip-preview"), "a web page answered")
	refreshed := s.Resources()
	require.Contains(t, refreshed, "build", "a proxy's 404 is not absence")
	require.NotContains(t, refreshed, "push", "the API's own word is")

	s.Emulator.ClearFaults()
	s.Emulator.Remove(emulator.Object{Kind: "project", Org: "acme", ID: "web"})
	s.Destroy()
	require.Empty(t, s.Emulator.Objects())
	require.Empty(t, s.Resources())
}

func TestEngineShowsNoCredential(t *testing.T) {
	t.Parallel()
	program := func(version int) string {
		repository := inWeb + `, agentId: "${agent.identifier}", identifier: %s, repos: [{repo: "https://git.example.com/%[1]s.git", ` +
			"connectionType: HTTPS, username: deploy, %s}]"
		return project +
			entry("agent", "platform:GitOpsAgent", inWeb+", identifier: main, type: MANAGED_ARGO_PROVIDER, metadatas: [{namespace: argocd}]") +
			entry("plain", "platform:GitOpsRepository", fmt.Sprintf(repository, "plain", fmt.Sprintf("password: planted-plain-%d", version))) +
			entry("twin", "platform:GitOpsRepository",
				fmt.Sprintf(repository, "twin", fmt.Sprintf("passwordWo: planted-twin-%d, passwordWoVersion: %[1]d", version))) +
			entry("group", "platform:Usergroup", inWeb+fmt.Sprintf(
				`, identifier: team, notificationConfigs: [{type: SLACK, slackWebhookUrl: "https://chat.example.com/planted-%d"}]`, version)) + `
outputs:
  token: ${agent.agentToken}
  found:
    fn::invoke:
      function: harness:platform:getGitopsAgent
      arguments: {` + inWeb + `, identifier: "${agent.id}", withCredentials: true}
`
	}
	s := impatient(t, program(1))
	s.Env["TF_LOG"] = "TRACE"
	shown := s.Up("--diff", "--debug")
	require.Contains(t, shown, "POST /gitops", "our debug log is there")
	requireSent := func(password string) {
		t.Helper()
		require.Contains(t, fmt.Sprint(s.Emulator.Objects()), password)
	}
	requireSent("planted-twin-1")
	shown += s.Preview("--refresh", "--expect-no-changes", "--debug")

	s.SetProgram(program(2))
	s.Emulator.Inject(emulator.Fault{
		Match: request("PUT", "planted-twin-2"), Times: 1, Status: 400, Body: `{"message": "cannot sign in with planted-twin-2"}`,
	})
	refused := s.Fail("up", "--yes", "--diff", "--debug", "--continue-on-error")
	require.Contains(t, refused, "cannot sign in with [secret]")
	shown += refused + s.Export() + s.Up("--diff", "--debug") + s.Export()
	requireSent("planted-twin-2")
	requireSent("planted-plain-2")

	var revealed struct {
		Deployment struct{ Resources []enginetest.Resource }
	}
	require.NoError(t, json.Unmarshal([]byte(s.Run("stack", "export", "--show-secrets")), &revealed))
	var token string
	for _, resource := range revealed.Deployment.Resources {
		require.NotContains(t, fmt.Sprint(resource.Outputs), "planted-twin", "a write-only input is in no output, even as a secret")
		if secret, isAgent := resource.Outputs["agentToken"].(map[string]any); isAgent {
			require.NoError(t, json.Unmarshal([]byte(secret["plaintext"].(string)), &token))
		}
	}
	require.NotEmpty(t, token)
	for _, credential := range []string{"planted", token, emulator.PlatformAPIKey, emulator.FirstGenAPIKey} {
		for line := range strings.Lines(shown) {
			require.NotContains(t, line, credential)
		}
	}
}

func TestEngineKeepsStateWhileAGatewayAnswers(t *testing.T) {
	t.Parallel()
	// They depend on nothing, so that a destroy tries each: one is enveloped, one has a plain 404, and one is read from /v1.
	s := impatient(t, organization+entry("store", "platform:Repo", "identifier: store")+
		entry("wait", "platform:Template", `identifier: wait, version: v1, templateYaml: "template: {identifier: wait, name: wait, versionLabel: v1, type: Step}"`))
	s.Up()
	state, objects := s.Resources(), s.Emulator.Objects()
	for _, fault := range []emulator.Fault{
		{Status: 404, Body: `{"message":"no Route matched with those values"}`},
		{Status: 200, Body: `{"status":"maintenance"}`},
	} {
		s.Emulator.Inject(fault)
		for _, command := range [][]string{{"refresh"}, {"destroy", "--continue-on-error"}} {
			output := s.Fail(append(command, "--yes", "--skip-preview")...)
			require.Contains(t, output, "does not look like Harness's own")
			after := s.Resources()
			for _, name := range []string{"acme", "store", "wait"} {
				require.Equal(t, state[name], after[name], "%s after %s", name, command[0])
			}
		}
		s.Emulator.ClearFaults()
	}
	require.Equal(t, objects, s.Emulator.Objects())
	s.Destroy()
	require.NotContains(t, fmt.Sprint(s.Emulator.Objects()), "store")
}
