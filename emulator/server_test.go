package emulator

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	orgs = "/ng/api/organizations?accountIdentifier=emulated"
	acme = `{"organization":{"identifier":"acme","name":"Acme"}}`
)

func start(t *testing.T, options Options) *Server {
	t.Helper()
	s, err := Start(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := s.Close(); err != nil {
			t.Error(err)
		}
	})
	return s
}

// send makes a GET, or a POST if there is a body.
func send(ctx context.Context, s *Server, key, target, body string) (*http.Response, string, error) {
	method := map[bool]string{true: "GET", false: "POST"}[body == ""]
	request, err := http.NewRequestWithContext(ctx, method, s.Endpoint()+target, strings.NewReader(body))
	if err != nil {
		return nil, "", err
	}
	request.Header.Set("x-api-key", key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, "", err
	}
	text, err := io.ReadAll(response.Body)
	return response, string(text), errors.Join(err, response.Body.Close())
}

func expect(t *testing.T, s *Server, key, target, body string, status int, part string) http.Header {
	t.Helper()
	response, text, err := send(t.Context(), s, key, target, body)
	if err != nil {
		t.Fatal(err)
	}
	if response.StatusCode != status || !strings.Contains(text, part) {
		t.Fatalf("%s with key %q: got %d %s, want %d with %s", target, key, response.StatusCode, text, status, part)
	}
	return response.Header
}

func TestKeysAndAccounts(t *testing.T) {
	s := start(t, Options{})
	for _, key := range []string{"", "junk", "pat..a.b", "xyz.emulated.a.b", "pat.emulated.a.wrong", "sat.emulated.a.revoked", FirstGenAPIKey} {
		expect(t, s, key, orgs, "", 401, "INVALID_TOKEN")
	}
	expect(t, s, "sat.emulated.rotated.key", orgs, acme, 200, "Acme")
	expect(t, s, "pat.other.a.b", orgs, "", 403, "ACCESS_DENIED")
	expect(t, s, "pat.other.a.b", "/ng/api/organizations?accountIdentifier=other", "", 200, `"totalItems":1`)
	expect(t, s, PlatformAPIKey, "/ng/api/organizations", "", 400, "accountIdentifier")
	if s.Connections() != 1 {
		t.Errorf("%d connections, want 1", s.Connections())
	}
}

func TestRequestsAreRecordedAndLoggedWithoutSecrets(t *testing.T) {
	var log strings.Builder
	s := start(t, Options{Log: &log, MaxRequests: 2, Now: func() time.Time { return time.UnixMilli(1500).UTC() }})
	header := expect(t, s, PlatformAPIKey, orgs, "", 200, `"createdAt":1500`)
	if header.Get("Date") != "Thu, 01 Jan 1970 00:00:01 GMT" {
		t.Errorf("Date: %s", header.Get("Date"))
	}
	expect(t, s, PlatformAPIKey, orgs, acme, 200, "")
	expect(t, s, PlatformAPIKey, "/no/route?token=x", "", 501, "GET /no/route")
	if got := s.UnknownRoutes(); !slices.Equal(got, []string{"GET /no/route"}) {
		t.Errorf("unknown routes: %q", got)
	}
	r := s.Requests()
	if len(r) != 2 || !r[0].Write || string(r[0].Body) != acme || r[0].Header.Get("x-api-key") != "" || r[1].Write || r[1].Status != 501 {
		t.Errorf("requests: %+v", r)
	}
	const want = "00:00:01.500 200 GET /ng/api/organizations\n00:00:01.500 200 POST /ng/api/organizations\n00:00:01.500 501 GET /no/route\n"
	if log.String() != want {
		t.Errorf("log:\n%s", &log)
	}
}

func TestDrift(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, PlatformAPIKey, orgs, acme, 200, "")
	org, _ := s.Object("organization", "", "", "acme")
	org.Data["name"] = "Drifted"
	expect(t, s, PlatformAPIKey, orgs, "", 200, `"Acme"`)
	s.Put(org)
	expect(t, s, PlatformAPIKey, orgs, "", 200, `"Drifted"`)
	s.Put(Object{Kind: "thing", Org: "acme", Parent: "p", ID: "t"})
	if thing, _ := s.Object("thing", "acme", "", "t"); thing.Parent != "p" {
		t.Errorf("got %+v", thing)
	}
	s.Remove(org)
	if left := s.Objects(); left != nil {
		t.Errorf("left over: %v", left)
	}
}

func TestFaults(t *testing.T) {
	s := start(t, Options{})
	s.Inject(Fault{Skip: 1, Times: 2, Status: 503, Body: "busy", Header: http.Header{"retry-after": {"7"}}})
	expect(t, s, PlatformAPIKey, orgs, "", 200, "")
	expect(t, s, PlatformAPIKey, orgs, acme, 503, "busy")
	if header := expect(t, s, PlatformAPIKey, orgs, "", 503, "busy"); header.Get("Retry-After") != "7" {
		t.Errorf("headers: %v", header)
	}
	expect(t, s, PlatformAPIKey, orgs, "", 200, `"totalItems":1`)

	s.Inject(Fault{Match: func(r Request) bool { return r.Method == "POST" }, AfterWrite: true, Reset: true})
	if _, _, err := send(t.Context(), s, PlatformAPIKey, orgs, acme); err == nil {
		t.Error("a reset request was answered")
	}
	expect(t, s, PlatformAPIKey, orgs, "", 200, "Acme")

	s.ClearFaults()
	s.Inject(Fault{Lag: true, Times: 1})
	expect(t, s, PlatformAPIKey, "/ng/api/organizations/acme?accountIdentifier=emulated", "", 400, "RESOURCE_NOT_FOUND_EXCEPTION")
	expect(t, s, PlatformAPIKey, orgs, acme, 400, "DUPLICATE_FIELD")
	if s.FaultsFired() != 4 {
		t.Errorf("%d faults fired, want 4", s.FaultsFired())
	}
}

func TestHangAndLatencyHoldTheReply(t *testing.T) {
	hanging := start(t, Options{})
	hanging.Inject(Fault{Hang: true})
	for _, s := range []*Server{hanging, start(t, Options{Latency: time.Hour})} {
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		_, _, err := send(ctx, s, PlatformAPIKey, orgs, "")
		cancel()
		if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want a timeout", err)
		}
	}
}

func TestRateLimitHasFixedWindowsForEachKey(t *testing.T) {
	now := time.Unix(30, 0)
	s := start(t, Options{RequestsPerMinute: 2, Now: func() time.Time { return now }})
	expect(t, s, PlatformAPIKey, orgs, "", 200, "")
	now = now.Add(59 * time.Second)
	expect(t, s, PlatformAPIKey, orgs, "", 200, "")
	if header := expect(t, s, PlatformAPIKey, orgs, acme, 429, ""); header.Get("Retry-After") != "" {
		t.Error("Harness sends no Retry-After")
	}
	expect(t, s, "pat.emulated.second.key", orgs, "", 200, `"totalItems":1`)
	now = now.Add(time.Second)
	for _, status := range []int{200, 200, 429} {
		expect(t, s, PlatformAPIKey, orgs, "", status, "")
	}
}

func TestDataFileIsPrivateAndSavedWithEachWrite(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data.json")
	first := start(t, Options{DataFile: path})
	expect(t, first, PlatformAPIKey, orgs, acme, 200, "")
	if got := start(t, Options{DataFile: path}).Objects(); !reflect.DeepEqual(got, first.Objects()) {
		t.Errorf("reopened: %v", got)
	}
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != 0o600 {
		t.Errorf("file: %v, %v", info, err)
	}
}

func TestDataFileOfVersion1Opens(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	s := start(t, Options{DataFile: filepath.Join(dir, "data-v1.json")})
	const secret = "/ng/api/v2/secrets/token?accountIdentifier=emulated&orgIdentifier=acme&projectIdentifier=web"
	expect(t, s, PlatformAPIKey, secret, "", 200, `"name":"Token"`)
	s.Remove(Object{Kind: "organization", ID: "acme"})
	if left := s.Objects(); len(left) != 1 || left[0].Data["fileContent"] != "Y29udGVudAo=" {
		t.Errorf("want only the account's file secret, got %v", left)
	}
}

func TestUnreadableDataFileIsRefusedAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "data.json")
	for text, cause := range map[string]string{
		`{"objects":{},"formatVersion":2}`:     "newer emulator",
		`{"formatVersion":1,"objects":[`:       "damaged",
		`{"formatVersion":1,"objects":[null]}`: "object 1",
		`{"name":"my-package"}`:                "no formatVersion",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := New(Options{DataFile: path})
		if after, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), cause) || string(after) != text {
			t.Errorf("%s: got %v, and the file holds %s", text, err, after)
		}
	}
}
