package client

import (
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

// Go reads the proxy and certificate variables once, so each case needs a process of its own.
func callInAnotherProcess(t *testing.T, endpoint string, variables ...string) (string, error) {
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestOneCall$")
	command.Env = append(variables, "ONE_CALL_TO="+endpoint)
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestOneCall(t *testing.T) {
	endpoint := os.Getenv("ONE_CALL_TO")
	if endpoint == "" {
		t.Skip("run by the other tests of this file")
	}
	c := New(Settings{Endpoint: endpoint, AccountID: "a", PlatformAPIKey: "key", RequestTimeout: time.Minute}, Host{})
	if _, err := c.Do(t.Context(), Request{Family: ng, Method: "GET", Path: "/things"}); err != nil {
		t.Fatal(err)
	}
}

func TestProxyVariables(t *testing.T) {
	var asked string
	proxy := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) { asked = r.URL.Host; answer(w, 200, success) })
	if output, err := callInAnotherProcess(t, "http://harness.invalid", "HTTP_PROXY="+proxy.server.URL); err != nil || asked != "harness.invalid" {
		t.Errorf("the proxy was asked for %q: %s", asked, output)
	}
}

func TestPrivateCertificateAuthority(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux reads SSL_CERT_FILE")
	}
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { answer(w, 200, success) }))
	defer server.Close()
	if output, err := callInAnotherProcess(t, server.URL); err == nil || !strings.Contains(output, "SSL_CERT_FILE") {
		t.Errorf("an unknown authority: %s", output)
	}
	file := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := callInAnotherProcess(t, server.URL, "SSL_CERT_FILE="+file); err != nil {
		t.Error(output)
	}
}
