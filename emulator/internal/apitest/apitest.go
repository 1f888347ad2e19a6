// Package apitest sends requests to an emulator in the tests of its routes.
package apitest

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// API is a fresh emulator, and the headers to send to it.
type API struct {
	*emulator.Server
	Header http.Header
	t      *testing.T
}

// Reply is a reply, with its body decoded if that is a JSON object.
type Reply struct {
	Status int
	Header http.Header
	Body   string
	Doc    kit.Doc
	t      *testing.T
}

// New returns an emulator whose requests carry the platform key and the account.
func New(t *testing.T) *API { return NewWith(t, emulator.Options{}) }

// NewWith is New with options.
func NewWith(t *testing.T, options emulator.Options) *API {
	server, err := emulator.New(options)
	if err != nil {
		t.Fatal(err)
	}
	return &API{server, http.Header{kit.KeyHeader: {emulator.PlatformAPIKey}, "Harness-Account": {emulator.AccountID}}, t}
}

// Do sends a request such as "GET /ng/api/projects?pageSize=2".
func (a *API) Do(route, body string) Reply {
	method, target, _ := strings.Cut(route, " ")
	request := httptest.NewRequest(method, target, strings.NewReader(body))
	request.Header = a.Header.Clone()
	recorder := httptest.NewRecorder()
	a.ServeHTTP(recorder, request)
	doc, _ := kit.ParseJSON(recorder.Body.Bytes())
	return Reply{recorder.Code, recorder.Header(), recorder.Body.String(), doc, a.t}
}

// Want fails the test unless the reply has the status, and the text at each "dotted.path=text".
func (r Reply) Want(status int, fields ...string) Reply {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("got status %d, want %d: %s", r.Status, status, r.Body)
	}
	for _, field := range fields {
		if path, want, _ := strings.Cut(field, "="); kit.Text(r.Doc, path) != want {
			r.t.Fatalf("want %s in %s", field, r.Body)
		}
	}
	return r
}
