package lifecycle

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
)

func TestSettingsAsPeopleSaveThem(t *testing.T) {
	s := NewStack(t, StoppedClock())
	t.Setenv("HARNESS_ACCOUNT_ID", "")
	for _, settings := range []Doc{
		{"endpoint": s.Emulator.Endpoint() + "/"},
		{"endpoint": " " + s.Emulator.Endpoint() + "//\n"},
		{"platform_api_key": emulator.PlatformAPIKey + "\n", "account_id": nil},
		{"platform_api_key": "\ufeff" + emulator.PlatformAPIKey + "\r\n", "account_id": nil},
		{"account_id": emulator.AccountID + "\r\n"},
	} {
		_, err := s.Connect(t, upstream.New(s.Host()), settings).Lookup("harness_platform_organization", Doc{"identifier": "acme"})
		require.NoError(t, err, "%q", settings)
	}
}

func TestWrongSettingsAreNamed(t *testing.T) {
	s := NewStack(t, StoppedClock())
	for name, value := range map[string]any{
		"endpoint": "127.0.0.1/gateway", "platform_api_key": "pat.emulated.a.hid\nden", "max_retries": -1, "request_timeout_seconds": 0,
	} {
		settings := s.Settings()
		settings[name] = value
		_, err := NewDriver(t.Context(), upstream.New(s.Host()), settings)
		require.ErrorContains(t, err, "`"+name+"`")
		require.NotContains(t, err.Error(), "hid")
	}
}

func TestRetriesAndPaceAreSettings(t *testing.T) {
	s := NewStack(t, StoppedClock())
	t.Setenv("HARNESS_REQUESTS_PER_MINUTE", "1200")
	driver := s.Connect(t, upstream.New(s.Host()), Doc{"max_retries": 2})
	s.Emulator.Inject(emulator.Fault{Status: http.StatusServiceUnavailable})
	began := time.Now()
	_, err := driver.Lookup("harness_platform_organization", Doc{"identifier": "acme"})
	require.ErrorContains(t, err, "after 3 attempts")
	require.GreaterOrEqual(t, time.Since(began), 90*time.Millisecond, "the attempts are 50 ms apart")
}

func TestAnEndlessRateLimitIsShownAndThenReported(t *testing.T) {
	s := NewStack(t, StoppedClock())
	s.Emulator.Inject(emulator.Fault{Status: 429, Body: `{"code":"LIMIT","message":"slow down","correlationId":"c-1"}`})
	_, err := s.Create("harness_platform_organization", Doc{"identifier": "other", "name": "Other"})
	const words = "HTTP 429 LIMIT: slow down (correlation ID c-1)"
	require.ErrorContains(t, err, words)
	require.Regexp(t, "trying again in .* after: HTTP 429", strings.Join(s.Messages(), "\n"))
}

func TestNamesAndTagsStayText(t *testing.T) {
	s := NewStack(t, StoppedClock())
	for i, text := range []string{`a/b?c#d%2F"e" & f+g`, "開発 Ωμέγα שלום 🚀", "x: [y, {z}] # '\\"} {
		for _, kind := range []string{"project", "service", "environment"} {
			config := Doc{"identifier": fmt.Sprint("e", i), "name": text, "org_id": "acme", "tags": []any{"k:" + text}}
			if kind == "environment" {
				config["type"] = "Production"
			}
			l := life{T: t, Stack: s}
			state := l.converge(kind, State{Type: "harness_platform_" + kind}, config)
			stored, _ := s.Emulator.Object(kind, "acme", "", state.ID())
			require.Equal(t, []any{text, Doc{"k": text}}, []any{stored.Data["name"], stored.Data["tags"]})
		}
		found := must(s.Lookup("harness_platform_project", Doc{"org_id": "acme", "name": text}))
		require.Equal(t, fmt.Sprint("e", i), found["identifier"])
	}
}
