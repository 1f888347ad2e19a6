package main

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
)

const (
	account = "Zq7-privateAccount"
	key     = "pat." + account + ".keyName.keySecret"
)

type doc = map[string]any

func TestMain(m *testing.M) {
	retryWait = 0.001
	debug.SetGCPercent(600) // the plugin SDK makes much garbage
	m.Run()
}

// standIn plays Harness: an emulator that holds other people's objects, behind a proxy that may alter its JSON replies.
type standIn struct {
	*emulator.Server
	dataFile string
	before   doc
}

func newStandIn(t *testing.T, alter func(r *http.Request, status *int, reply doc)) standIn {
	dataFile := filepath.Join(t.TempDir(), "emulator.json")
	server, err := emulator.New(emulator.Options{Strict: true, DataFile: dataFile, Now: func() time.Time { return time.Now().Add(time.Hour) }})
	require.NoError(t, err)
	for _, object := range []emulator.Object{
		{Kind: "organization", ID: "acme"}, {Kind: "project", Org: "acme", ID: "web"}, {Kind: "service", Org: "acme", Project: "web", ID: "cart"},
		{Kind: "connector", ID: "staging_cluster"}, {Kind: "secret", ID: "github_token"},
	} {
		object.Account, object.Data = account, doc{"identifier": object.ID, "name": object.ID}
		server.Put(object)
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, key, r.Header.Get("X-Api-Key"))
		answer := httptest.NewRecorder()
		server.ServeHTTP(answer, r)
		body, reply := answer.Body.Bytes(), doc{}
		decoder := json.NewDecoder(bytes.NewReader(body))
		if decoder.UseNumber(); decoder.Decode(&reply) == nil {
			alter(r, &answer.Code, reply)
			body, _ = json.Marshal(reply)
		}
		maps.Copy(w.Header(), answer.Header())
		w.WriteHeader(answer.Code)
		_, _ = w.Write(body)
	}))
	t.Cleanup(proxy.Close)
	t.Setenv(endpointVariable, proxy.URL+"/gateway/\n")
	t.Setenv(keyVariable, key+"\n")

	// The provider's own variables point at a server that must hear nothing.
	decoy, err := emulator.Start(emulator.Options{})
	require.NoError(t, err)
	t.Cleanup(func() { assert.Empty(t, decoy.Requests()); _ = decoy.Close() })
	for _, variable := range decoy.Env() {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	return standIn{server, dataFile, stored(t, dataFile)}
}

// stored reads the data file, because Objects leaves out the built-in ones.
func stored(t *testing.T, dataFile string) (content doc) {
	text, err := os.ReadFile(dataFile)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(text, &content))
	delete(content, "counters")
	return content
}

// check returns the exit code, the report and the console's text, none of which may give the account away.
func (standIn) check(ctx context.Context, t *testing.T, examples string) (code int, report, console string) {
	var printed strings.Builder
	path := filepath.Join(t.TempDir(), "report.md")
	code = run(ctx, []string{"-examples", examples, "-pace", "0", "-report", path}, &printed)
	written, _ := os.ReadFile(path)
	for _, private := range []string{account, "keyName", "keySecret"} {
		assert.NotContains(t, string(written)+printed.String(), private)
	}
	return code, string(written), printed.String()
}

func (s standIn) wantAsFound(t *testing.T) { assert.Equal(t, s.before, stored(t, s.dataFile)) }

// listed returns the findings of a section.
func listed(report, section string) (findings []string) {
	_, text, _ := strings.Cut(report, "## "+section)
	text, _, _ = strings.Cut(text, "## ")
	for _, match := range regexp.MustCompile("(?m)^- `(.*)`$").FindAllStringSubmatch(text, -1) {
		findings = append(findings, match[1])
	}
	return findings
}

func at(reply doc, keys ...string) doc {
	for _, key := range keys {
		reply, _ = reply[key].(doc)
	}
	return reply
}

func isCall(r *http.Request, method, pathStart string) bool {
	return r.Method == method && strings.HasPrefix(r.URL.Path, "/gateway"+pathStart)
}

func TestPlantedDifferencesAreAllThatIsReported(t *testing.T) {
	s := newStandIn(t, func(r *http.Request, status *int, reply doc) {
		switch {
		case isCall(r, "GET", "/ng/api/variables/") && *status == http.StatusOK:
			at(reply, "data", "variable")["visibility"] = "PRIVATE"
		case isCall(r, "GET", "/ng/api/projects/checkout") && *status == http.StatusOK:
			delete(at(reply, "data", "project"), "tags")
		case isCall(r, "GET", "/ng/api/v2/secrets/") && *status == http.StatusBadRequest:
			*status, reply["code"] = http.StatusNotFound, "ENTITY_NOT_FOUND"
		}
	})
	code, report, _ := s.check(t.Context(), t, "")
	assert.Equal(t, []string{
		"GET /ng/api/projects/*: only the emulator has .data.project.tags",
		"GET /ng/api/v2/secrets/*: Harness answers 404 ENTITY_NOT_FOUND, the emulator 400 RESOURCE_NOT_FOUND_EXCEPTION",
		"GET /ng/api/variables/*: only Harness has .data.variable.visibility [PRIVATE]",
	}, listed(report, different))
	assert.Contains(t, listed(report, unsettled), `refresh: a plan shows tags: [] -> ["team:checkout"]`)
	assert.Empty(t, listed(report, failed))
	assert.Regexp(t, `1\d\d of 1\d\d examples settled`, report)
	assert.Contains(t, report, "It invites a person.`\n  in platform_user\n")
	assert.Regexp(t, "It writes outside the organization: POST .*\n  in platform_infra_module_testing\n", report)
	assert.Equal(t, notSettled, code)
	s.wantAsFound(t)
}

func TestAChangedValueIsReportedButPasses(t *testing.T) {
	s := newStandIn(t, func(r *http.Request, _ *int, reply doc) {
		if isCall(r, "POST", "/ng/api/organizations") {
			at(reply, "data", "organization")["description"] = "Other"
		}
	})
	code, report, _ := s.check(t.Context(), t, "^platform_variables$")
	assert.Equal(t, []string{`POST /ng/api/organizations: at .data.organization.description, ` +
		`the emulator has "Made by make test-live. Safe to delete." as it was sent, and Harness "Other"`}, listed(report, different))
	assert.Contains(t, report, "1 of 1 examples settled")
	assert.Equal(t, settled, code)
}

func TestCancellingCleansUp(t *testing.T) {
	for _, during := range []string{"/ng/api/organizations", "/ng/api/apikey", "/ng/api/token"} {
		t.Run(during, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			s := newStandIn(t, func(r *http.Request, _ *int, _ doc) {
				if isCall(r, "POST", during) {
					cancel()
				}
			})
			code, report, console := s.check(ctx, t, "^platform_(token|variables)$")
			assert.Contains(t, report, "0 of 2 examples settled.\nThe run was interrupted.")
			assert.NotContains(t, console, "platform_variables")
			assert.Equal(t, notSettled, code)
			s.wantAsFound(t)
		})
	}
}

func TestAFailureIsCleanedUpAndToldSafely(t *testing.T) {
	private := []string{"owner@corp.test", "owner%40corp.test", "sat.other.name.value", "hV3kQ9xLr2TzYw8mNb4cAg", "hookValue", key}
	s := newStandIn(t, func(r *http.Request, status *int, reply doc) {
		if isCall(r, "PUT", "/ng/api/token") {
			*status, reply["message"], reply["webhookToken"] = http.StatusForbidden, "denied to "+strings.Join(private, " "), "hookValue"
		}
	})
	code, report, _ := s.check(t.Context(), t, "^platform_token$")
	assert.Regexp(t, "^update: .*denied to", strings.Join(listed(report, failed), ""))
	for _, text := range private {
		assert.NotContains(t, report, text)
	}
	assert.Equal(t, notSettled, code)
	s.wantAsFound(t)
}

func TestAnOrganizationWhoseCreateSeemedToFailIsRemoved(t *testing.T) {
	s := newStandIn(t, func(*http.Request, *int, doc) {})
	s.Inject(emulator.Fault{Status: http.StatusBadGateway, AfterWrite: true, Times: 7})
	code, report, _ := s.check(t.Context(), t, "^platform_variables$")
	assert.Len(t, listed(report, failed), 1)
	assert.Equal(t, notSettled, code)
	s.wantAsFound(t)
}

func TestWhatRemainsIsNamed(t *testing.T) {
	s := newStandIn(t, func(*http.Request, *int, doc) {})
	s.Inject(emulator.Fault{Status: http.StatusForbidden, Match: func(r emulator.Request) bool {
		return r.Method == "DELETE" && strings.HasPrefix(r.Path, "/ng/api/organizations/")
	}})
	code, report, console := s.check(t.Context(), t, "^platform_variables$")
	for _, text := range []string{report, console} {
		assert.Regexp(t, `^livecheck\w{12}, delete harness_platform_organization: .*403`, strings.Join(listed(text, notRemoved), ""))
	}
	assert.Equal(t, notSettled, code)
}

func TestItRefusesToStart(t *testing.T) {
	for _, c := range []struct{ unset, examples, want string }{
		{endpointVariable, "", endpointVariable}, {keyVariable, "", keyVariable}, {"OTHER", "^platform_user$", "It invites a person"},
	} {
		t.Run(c.want, func(t *testing.T) {
			s := newStandIn(t, nil)
			t.Setenv(c.unset, "")
			code, _, console := s.check(t.Context(), t, c.examples)
			assert.Equal(t, notStarted, code)
			assert.Contains(t, console, c.want)
			assert.Empty(t, s.Requests())
		})
	}
}

func TestTheGuardLetsNoOtherWriteOut(t *testing.T) {
	const foreign = "44660eca-ffa1-81bb-7d40-29e2d834c6ac"
	heard := make(chan string, 100)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		heard <- r.Method
		_, _ = w.Write([]byte(`{"objects": [{"id": "` + foreign + `", "organizationIdentifier": "acme"}]}`))
	}))
	defer server.Close()
	r := startRelay(&url.URL{Scheme: "http", Host: server.Listener.Addr().String()}, "scratch")
	defer r.Close()
	for _, c := range []struct {
		method, path, body string
		passes             bool
	}{
		{"POST", "/ng/api/connectors", `{"connector": {"orgIdentifier": "scratch"}}`, true},
		{"POST", "/ng/api/connectors", `{"connector": {"name": "scratch"}}`, false},
		{"PUT", "/ng/api/connectors?orgIdentifier=scratch", `{"connector": {"orgIdentifier": "acme"}}`, false},
		{"POST", "/resourcegroup/api/v2/resourcegroup", `{"resourceGroup": {"includedScopes": [{"orgIdentifier": "scratch"}]}}`, false},
		{"DELETE", "/ng/api/organizations/acme?orgIdentifier=scratch", "", false},
		{"DELETE", "/v1/orgs/scratch2/projects/web", "", false},
		{"POST", "/har/api/v1/registry?space_ref=scratch", "", false},
		{"POST", "/ng/api/user/users?orgIdentifier=scratch", "", false},
		{"GET", "/fme/internal/api/v2/workspaces?organizationIdentifier=scratch", "", true},
		{"POST", "/fme/internal/api/v2/environments/ws/" + foreign, "", false},
	} {
		request, err := http.NewRequest(c.method, r.URL+c.path, strings.NewReader(c.body))
		require.NoError(t, err)
		response, err := r.Client().Do(request)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		if assert.Equal(t, c.passes, len(heard) > 0, "%s %s %s", c.method, c.path, c.body); len(heard) > 0 {
			<-heard
		}
	}
}
