package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var ng = &Family{
	AccountParams: []string{"accountIdentifier"}, Envelope: "data", Recognises: IsNGReply,
	Paging: Paging{Page: "pageIndex", Size: "pageSize", Items: "content", Total: "totalItems"},
}

const success = `{"status":"SUCCESS","data":{"name":"x"}}`

type fixture struct {
	*Client
	server   *httptest.Server
	requests atomic.Int32
	warnings atomic.Int32
}

func serve(t *testing.T, handler func(n int, w http.ResponseWriter, r *http.Request)) *fixture {
	f := &fixture{}
	f.server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		handler(int(f.requests.Add(1)), w, r)
	}))
	t.Cleanup(f.server.Close)
	f.Client = New(Settings{
		Endpoint: f.server.URL, AccountID: "a", PlatformAPIKey: "pat.a.b.hidden",
		MaxRetries: 4, RetryWait: time.Millisecond, RequestTimeout: time.Minute,
	}, Host{Warn: func(context.Context, string) { f.warnings.Add(1) }})
	return f
}

func answer(w http.ResponseWriter, status int, body string) {
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}

func (f *fixture) do(ctx context.Context, method string) error {
	_, err := f.Do(ctx, Request{Family: ng, Method: method, Path: "/things"})
	return err
}

func wantError(t *testing.T, err error, words ...string) {
	t.Helper()
	for _, word := range words {
		if err == nil || strings.Count(err.Error(), word) != 1 {
			t.Errorf("want %q once in: %v", word, err)
		}
	}
}

func TestReplies(t *testing.T) {
	for _, c := range []struct {
		method       string
		status       int
		body         string
		is           error
		requests     int32
		wantInErrors []string
	}{
		{"GET", 400, `{"code":"RESOURCE_NOT_FOUND_EXCEPTION","message":"gone"}`, ErrNotFound, 1, nil},
		{"GET", 200, `{"status":"SUCCESS","data":null}`, ErrNotFound, 1, nil},
		{"GET", 400, `{"code":"RESOURCE_NOT_FOUND_EXCEPTION","message":"HTTP 405 Method Not Allowed"}`, nil, 1, []string{"405"}},
		{"GET", 404, `<html>Not Found</html>`, nil, 1, []string{"404", "/gateway"}},
		{"GET", 404, `{}`, nil, 1, []string{"404"}},
		{"GET", 200, `<!doctype html>`, ErrUnanswered, 4, []string{"web page", "/gateway"}},
		{"GET", 200, `{}`, ErrUnanswered, 5, []string{"empty"}},
		{"GET", 503, `{"code":"DOWN","message":"later","correlationId":"c-1"}`, ErrUnanswered, 5, []string{"503 DOWN: later", "c-1", "5 attempts"}},
		{"GET", 401, `{"code":"INVALID_TOKEN"}`, nil, 1, []string{"401", "harness:platformApiKey"}},
		{"PUT", 502, `<html>`, ErrUnanswered, 5, []string{"502"}},
		{"POST", 503, ``, ErrUnanswered, 1, []string{"503"}},
		{"POST", 200, `{"status":"SUCC`, ErrUnanswered, 1, []string{"not whole JSON"}},
		{"POST", 400, `{}`, nil, 1, []string{"400"}},
		{"POST", 429, `slow down`, nil, 13, []string{"429", "slow down"}},
		{"POST", 403, `{"message":"100% used; needs core_edit","responseMessages":[{"message":"100% used; needs core_edit"}]}`, nil, 1,
			[]string{"100% used; needs core_edit"}},
		{"POST", 400, `{"message":"bad","errors":[{"fieldId":"name","error":"blank"}]}`, nil, 1, []string{"name: blank"}},
		{"POST", 200, `{"status":"SUCCESS","data":{"governanceMetadata":{"deny":true,"id":"e7"}}}`, nil, 1, []string{"policy denied", "e7"}},
	} {
		t.Run(fmt.Sprint(c.method, c.status, c.body), func(t *testing.T) {
			f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) { answer(w, c.status, c.body) })
			err := f.do(t.Context(), c.method)
			for _, kind := range []error{ErrNotFound, ErrUnanswered} {
				if err == nil || errors.Is(err, kind) != (c.is == kind) {
					t.Errorf("got %v, want it to match only %v", err, c.is)
				}
			}
			wantError(t, err, c.wantInErrors...)
			if got := f.requests.Load(); got != c.requests || got > 4 && f.warnings.Load() != 1 {
				t.Errorf("%d requests and %d warnings, want %d requests", got, f.warnings.Load(), c.requests)
			}
		})
	}
}

func TestARefusedConnectionWroteNothing(t *testing.T) {
	f := serve(t, nil)
	f.server.Close()
	err := f.do(t.Context(), "POST")
	if wantError(t, err, "connection refused", "HARNESS_ENDPOINT"); errors.Is(err, ErrUnanswered) {
		t.Error("it passes for a write that may have been applied")
	}
}

func TestNoKey(t *testing.T) {
	f := serve(t, nil)
	f.Settings.PlatformAPIKey = ""
	wantError(t, f.do(t.Context(), "GET"), "harness:platformApiKey", "HARNESS_PLATFORM_API_KEY")
}

func TestTheKeyStaysOnItsHost(t *testing.T) {
	elsewhere := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) { answer(w, 200, success) })
	f := serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, elsewhere.server.URL, http.StatusTemporaryRedirect)
	})
	if wantError(t, f.do(t.Context(), "GET"), "redirected"); elsewhere.requests.Load() != 0 {
		t.Error("the redirect was followed")
	}
}

func TestASecretThatHoldsAnotherIsHiddenWhole(t *testing.T) {
	ctx := WithSecrets(t.Context(), []string{"deploy", "deploy-hunter2", "a\x01<b>c"})
	got := serve(t, nil).Scrub(ctx, `deploy deploy-hunter2 "a\x01<b>c" "a\u0001\u003cb\u003ec"`)
	if got != `[secret] [secret] "[secret]" "[secret]"` {
		t.Error(got)
	}
}

func TestAFloodOfMessagesIsCutShort(t *testing.T) {
	var messages []string
	for i := range 5000 {
		messages = append(messages, fmt.Sprintf(`"fault %d."`, i))
	}
	f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		answer(w, 400, `{"errors":[`+strings.Join(messages, ",")+`]}`)
	})
	if err := f.do(t.Context(), "POST"); !strings.HasSuffix(fmt.Sprint(err), "fault 49.; and 4950 more") {
		t.Errorf("%.1000v", err)
	}
}

func TestEachRequestHasATimeLimit(t *testing.T) {
	f := serve(t, func(_ int, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	f.Settings.RequestTimeout = 20 * time.Millisecond
	err := f.do(t.Context(), "POST")
	if wantError(t, err, "within 20ms"); !errors.Is(err, ErrUnanswered) {
		t.Error("it passes for a write that was not applied")
	}
}

func TestNoAttemptStartsAfterACancellation(t *testing.T) {
	for _, status := range []int{429, 503} {
		ctx, cancel := context.WithCancel(t.Context())
		f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) { cancel(); answer(w, status, "") })
		if wantError(t, f.do(ctx, "PUT"), "cancelled"); f.requests.Load() != 1 {
			t.Errorf("%d requests after a %d", f.requests.Load(), status)
		}
	}
}

func TestAWriteUnderWayMayStillBeAnswered(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) { cancel(); answer(w, 200, success) })
	if err := f.do(ctx, "POST"); err != nil {
		t.Error(err)
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	for _, status := range []int{429, 503} {
		f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Retry-After", "120")
			answer(w, status, "")
		})
		ctx, cancel := context.WithCancel(t.Context())
		var shown string
		f.Host.Progress = func(_ context.Context, message string) { shown = message; cancel() }
		if _ = f.do(ctx, "GET"); !strings.Contains(shown, "in 2m0s") && !strings.Contains(shown, "in 1m59") {
			t.Errorf("after a %d: %q", status, shown)
		}
	}
}

func TestA429SlowsEveryRequest(t *testing.T) {
	var limited atomic.Bool
	limited.Store(true)
	f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		if limited.Load() {
			answer(w, 429, "")
		} else {
			answer(w, 200, success)
		}
	})
	f.Settings.MaxRetries = 0
	wantError(t, f.do(t.Context(), "POST"), "429")

	const callers = 40
	f.Settings.MaxRetries = 1
	var all sync.WaitGroup
	for range callers {
		all.Go(func() { wantError(t, f.do(t.Context(), "POST"), "429") })
	}
	all.Wait()
	// Alone, each would have been refused four times.
	if got := f.requests.Load(); got > 2*callers {
		t.Errorf("%d requests were refused", got)
	}
	limited.Store(false)
	for range callers {
		all.Go(func() {
			if err := f.do(t.Context(), "POST"); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func TestAReplyPastTheLimit(t *testing.T) {
	f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		answer(w, 200, strings.Repeat(" ", maxReplyBytes+1))
	})
	if wantError(t, f.do(t.Context(), "GET"), "64 MiB"); f.requests.Load() != 1 {
		t.Error("it was asked for again")
	}
}

func TestPaging(t *testing.T) {
	pages := func(total int, item func(page, i int) int) *fixture {
		return serve(t, func(_ int, w http.ResponseWriter, r *http.Request) {
			page, _ := strconv.Atoi(r.URL.Query().Get("pageIndex"))
			var items []string
			for i := 0; i < 50 && page*50+i < total; i++ {
				items = append(items, fmt.Sprintf(`{"n":%d}`, item(page, i)))
			}
			answer(w, 200, fmt.Sprintf(`{"status":"SUCCESS","data":{"totalItems":%d,"content":[%s]}}`, total, strings.Join(items, ",")))
		})
	}
	list, numbered := Request{Family: ng, Method: "GET", Path: "/things"}, func(page, i int) int { return page*50 + i }
	if all, err := pages(120, numbered).All(t.Context(), list); len(all) != 120 || err != nil {
		t.Errorf("%d items, %v", len(all), err)
	}
	_, err := pages(1e9, func(_, i int) int { return i }).All(t.Context(), list)
	wantError(t, err, "same page twice")
	_, err = pages(1e9, numbered).All(t.Context(), list)
	wantError(t, err, "limit of 2000 pages")
}

func TestTheServersClock(t *testing.T) {
	f := serve(t, func(_ int, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Date", time.Now().Add(-time.Hour).UTC().Format(http.TimeFormat))
		answer(w, 200, success)
	})
	if err := f.do(t.Context(), "GET"); err != nil || time.Since(f.Clock.Earliest(time.Now())).Round(time.Minute) != time.Hour {
		t.Errorf("the server's time is taken to be %v (%v)", f.Clock.Earliest(time.Now()), err)
	}
}

func FuzzReply(f *testing.F) {
	f.Add(200, success)
	f.Add(404, `{"code":5,"errors":[1,{"message":[]}],"responseMessages":{}}`)
	f.Add(200, `{"data":{"governanceMetadata":{"deny":true,"details":[{"policyMetadata":[{"denyMessages":[{}]}]}]}}}`)
	f.Fuzz(func(t *testing.T, status int, body string) {
		response := &http.Response{StatusCode: 200 + (status%400+400)%400, Header: http.Header{}}
		reply, failure := interpret(Request{Family: ng, Method: "POST"}, response, body)
		switch {
		case (reply == nil) == (failure == nil):
			t.Fatal("want a reply or a failure")
		case reply != nil && (reply.Payload == nil || response.StatusCode >= 300):
			t.Fatal("it passes for a success")
		case failure != nil && (failure.Error() == "" || failure.missing && !strings.HasPrefix(strings.TrimSpace(body), "{")):
			t.Fatalf("%q", failure)
		}
	})
}
