package cli

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

const keyVariable = "HARNESS_PLATFORM_API_KEY"

func keyOf(account, secret string) string { return "pat." + account + ".token." + secret }

func TestEngineLifecycle(t *testing.T) {
	t.Parallel()
	program := func(identifier, manager string) string {
		return organization + fmt.Sprintf(`
  token:
    type: harness:platform:SecretText
    properties:
      {identifier: %s, orgId: "${acme.id}", secretManagerIdentifier: %s, valueType: Inline, value: planted-value}
outputs:
  found:
    fn::invoke: {function: harness:platform:getOrganization, arguments: {identifier: "${acme.id}"}, return: name}
`, identifier, manager)
	}
	s := enginetest.New(t, program("token", "harnessSecretManager"))
	output := s.Up("--diff")
	require.Contains(t, output, `found: "acme"`, "the name is the identifier")
	for _, text := range []string{output, s.Export()} {
		require.NotContains(t, text, "planted-value")
		require.NotContains(t, text, emulator.PlatformAPIKey)
	}
	s.Preview("--refresh", "--expect-no-changes")

	before := len(s.Emulator.Requests())
	s.SetProgram(program("token", "org.harnessSecretManager"))
	s.Up()
	require.Equal(t, []string{"DELETE", "POST"}, writes(s, before), "the same identity deletes first")

	before = len(s.Emulator.Requests())
	s.SetProgram(program("renamed", "org.harnessSecretManager"))
	s.Up()
	require.Equal(t, []string{"POST", "DELETE"}, writes(s, before), "a new identity creates first")

	s.Destroy()
	require.Empty(t, s.Emulator.Objects())
}

func TestEngineGuardsTheAccount(t *testing.T) {
	t.Parallel()
	s := enginetest.New(t, organization)
	s.Env["HARNESS_ACCOUNT_ID"] = "mistyped"
	requireOnce(t, s.Fail("up", "--yes", "--skip-preview"), `says "mistyped"`)
	s.Env["HARNESS_ACCOUNT_ID"] = "\ufeff" + emulator.AccountID + "\r\n" // as read from a file that Windows saved
	s.Up()
	delete(s.Env, "HARNESS_ACCOUNT_ID")

	s.Env[keyVariable] = keyOf(emulator.AccountID, "rotated")
	s.Preview("--expect-no-changes")

	s.Env[keyVariable] = keyOf("other", "secret")
	before := len(s.Emulator.Requests())
	for _, command := range []string{"up", "refresh", "destroy"} {
		output := s.Fail(command, "--yes", "--skip-preview")
		require.Contains(t, output, emulator.AccountID, command)
		require.Contains(t, output, "other", command)
	}
	require.Len(t, s.Emulator.Requests(), before)
	require.Contains(t, s.Resources(), "acme")
}

func TestEngineHidesTheKey(t *testing.T) {
	t.Parallel()
	program := func(settings string) string {
		return organization + "    options: {provider: '${explicit}'}\n" +
			"  explicit: {type: 'pulumi:providers:harness', properties: {" + settings + "}}\n"
	}
	key := keyOf(emulator.AccountID, "planted")
	s := enginetest.New(t, program("platformApiKey: "+key+", maxRetries: 2"))
	require.NotContains(t, s.Up("--diff"), "planted")
	exported := s.Export()
	require.NotContains(t, exported, "planted")

	// pulumi-harness copied the environment into the provider's state, in clear.
	var state map[string]any
	require.NoError(t, json.Unmarshal([]byte(exported), &state))
	for _, entry := range state["deployment"].(map[string]any)["resources"].([]any) {
		if resource := entry.(map[string]any); resource["type"] == "pulumi:providers:harness" {
			copied := map[string]any{"platformApiKey": key, "accountId": emulator.AccountID, "endpoint": s.Emulator.Endpoint()}
			resource["inputs"], resource["outputs"] = copied, copied
		}
	}
	text, err := json.Marshal(state)
	require.NoError(t, err)
	s.SetState(string(text))

	before := len(s.Emulator.Requests())
	s.SetProgram(program(""))
	s.Up()
	require.NotContains(t, s.Export(), "planted")
	require.Len(t, s.Emulator.Requests(), before, "only the provider changed")
}

func TestEnginePreviewChecks(t *testing.T) {
	t.Parallel()
	s := enginetest.New(t, organization+`
  web:
    type: harness:platform:Project
    properties: {identifier: web, orgId: "${acme.id}"}
`)
	delete(s.Env, keyVariable)
	delete(s.Env, "HARNESS_API_KEY")
	requireOnce(t, s.Run("preview"), "warning: No API key is set")

	s.SetProgram(`
resources:
  github:
    type: harness:platform:GithubConnector
    properties:
      identifier: my-github
      url: https://github.example.com/acme
      connectionType: Account
      credentials: {http: {username: a, usernameRef: account.b, tokenRef: account.c}}
`)
	output := s.Fail("preview")
	requireOnce(t, output, "`identifier` is \"my-github\"")
	requireOnce(t, output, "`credentials.http.usernameRef`")
	require.Empty(t, s.Emulator.Requests())
}

func TestEngineErrors(t *testing.T) {
	t.Parallel()
	s := enginetest.New(t, organization)
	s.Env["HARNESS_RETRY_WAIT_SECONDS"] = "0.01"
	failsOnce := func(text string) string {
		t.Helper()
		output := s.Fail("up", "--yes", "--skip-preview")
		requireOnce(t, output, text)
		require.NotContains(t, output, "error occurred")
		return output
	}

	delete(s.Env, keyVariable)
	require.Contains(t, failsOnce("harness:platformApiKey"), keyVariable)

	s.Env[keyVariable] = keyOf(emulator.AccountID, "wrong")
	failsOnce("HTTP 401")

	s.Env[keyVariable] = emulator.PlatformAPIKey
	s.Emulator.Inject(emulator.Fault{Times: 1, Status: http.StatusForbidden, Body: `{"message": "quota is 100% used %s"}`})
	failsOnce("quota is 100% used %s")

	s.Emulator.Put(emulator.Object{Kind: "organization", ID: "acme", Data: map[string]any{"identifier": "acme", "name": "acme"}})
	failsOnce("pulumi import harness:platform/organization:Organization acme acme")
	s.Import("harness:platform/organization:Organization", "acme", "acme")
	s.Preview("--expect-no-changes")
	require.Contains(t, s.Fail("import", "harness:platform/project:Project", "web", "web", "--yes", "--skip-preview"),
		"must have the form <org_id>/<identifier>")

	require.NoError(t, s.Emulator.Close())
	require.Contains(t, s.Fail("refresh", "--yes", "--skip-preview"), "connection refused")
	require.Contains(t, s.Resources(), "acme")
}

func TestEngineObeysCustomTimeouts(t *testing.T) {
	t.Parallel()
	const timeouts = "    options: {customTimeouts: {create: 2s, update: 2s, delete: 2s}}\n"
	s := enginetest.New(t, organization+timeouts)
	s.Env["HARNESS_REQUEST_TIMEOUT_SECONDS"] = "3600"
	timesOut := func(command string) {
		t.Helper()
		s.Emulator.Inject(emulator.Fault{Hang: true})
		require.Contains(t, s.Fail(command, "--yes", "--skip-preview"), "time limit")
		s.Emulator.ClearFaults()
	}
	timesOut("up")
	s.SetProgram(organization)
	s.Up()
	// A destroy takes its time limit from state, where only an update that succeeds puts it.
	s.SetProgram(organization + timeouts)
	s.Up()
	s.SetProgram(strings.Replace(organization, "acme}", "acme, description: new}", 1) + timeouts)
	timesOut("up")
	timesOut("destroy")
}

func TestEngineStopsOnCtrlC(t *testing.T) {
	t.Parallel()
	s := enginetest.New(t, organization+`
  hanging:
    type: harness:platform:Organization
    properties: {identifier: hanging}
`)
	// Both would go on for an hour.
	s.Env["HARNESS_RETRY_WAIT_SECONDS"], s.Env["HARNESS_REQUEST_TIMEOUT_SECONDS"] = "3600", "3600"
	hangs := func(r emulator.Request) bool { return bytes.Contains(r.Body, []byte("hanging")) }
	s.Emulator.Inject(emulator.Fault{Hang: true, Match: hangs})
	s.Emulator.Inject(emulator.Fault{Status: http.StatusServiceUnavailable})

	log, err := os.Create(t.TempDir() + "/output")
	require.NoError(t, err)
	defer log.Close()
	printed := func() string {
		text, _ := os.ReadFile(log.Name())
		return string(text)
	}
	up := s.Command("up", "--yes", "--skip-preview")
	up.Stdout, up.Stderr = log, log
	require.NoError(t, up.Start())
	require.Eventually(t, func() bool { return s.Emulator.FaultsFired() == 2 && strings.Contains(printed(), "trying again in") },
		3*time.Minute, 50*time.Millisecond, "the wait shows in the progress display")

	require.NoError(t, up.Process.Signal(os.Interrupt))
	require.Error(t, up.Wait())
	require.Contains(t, printed(), "pulumi import harness:platform/organization:Organization hanging hanging")
	var posts int
	for _, request := range s.Emulator.Requests() {
		if request.Method == http.MethodPost {
			posts++
		}
	}
	require.Equal(t, 2, posts, "no attempt starts after Ctrl-C")
	require.NotContains(t, s.Export(), "pending_operations")
}

func TestEngineKeepsTheOldStateAfterAFailedUpdate(t *testing.T) {
	t.Parallel()
	tagged := func(tag string) string {
		return strings.Replace(organization, "identifier: acme", "identifier: acme, tags: ["+tag+"]", 1)
	}
	s := enginetest.New(t, tagged("old"))
	s.Up()
	s.SetProgram(tagged("new"))
	s.Emulator.Inject(emulator.Fault{Times: 1, Status: http.StatusForbidden, Body: `{"message": "not yours"}`})
	requireOnce(t, s.Fail("up", "--yes", "--skip-preview"), "not yours")
	require.Equal(t, []any{"old"}, s.Resources()["acme"].Outputs["tags"])
	s.Up()
	held, _ := s.Emulator.Object("organization", "", "", "acme")
	require.Contains(t, held.Data["tags"], "new")
}
