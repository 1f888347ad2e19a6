package client

import (
	"net/http"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Family holds the conventions that a group of Harness's routes share.
type Family struct {
	AccountParams []string // query parameters that carry the account
	AccountHeader bool     // whether Harness-Account carries it
	Org, Project  string   // the query parameters that {scope} stands for in a route
	Envelope      string   // the key under which a reply holds its payload, if it has one
	Stamp         string   // a key that every real reply has, even one with no payload
	SnakeCase     bool     // whether documents spell names as attributes do, not in camel case
	FirstGen      bool     // whether it takes FirstGen's key
	FME           bool     // whether it is served at the FME endpoint
	Paging        Paging

	// Missing recognises the family's own ways to say "not found", beside a 404 or Harness's codes in a JSON error.
	Missing func(*Error) bool
	// Failed recognises an error inside a 2xx reply, beside an NG status and a policy's denial.
	Failed func(reply tree.Doc) bool
}

// AlsoMissing returns a copy of the family in which a status, with one of these words in its message, means "not found".
func (f Family) AlsoMissing(status int, words ...string) *Family {
	before := f.Missing
	f.Missing = func(e *Error) bool { return e.Says(status, words...) || before != nil && before(e) }
	return &f
}

// Paged returns a copy of the family that pages in another way.
func (f Family) Paged(paging Paging) *Family {
	f.Paging = paging
	return &f
}

var notFoundCodes = []string{"RESOURCE_NOT_FOUND_EXCEPTION", "ENTITY_NOT_FOUND", "RESOURCE_NOT_FOUND", "TEMPLATE_NOT_FOUND"}

// isMissing accepts only the API's own word: a proxy's 404 must never drop a live object from state.
func (f *Family) isMissing(e *Error) bool {
	if f.Missing != nil && f.Missing(e) {
		return true
	}
	// The Java services answer an unknown route or method with a not-found code and "HTTP 404 Not Found" or the like.
	if len(e.Body) == 0 || strings.HasPrefix(e.Message, "HTTP 40") {
		return false
	}
	return e.Status == http.StatusNotFound || e.Status == http.StatusBadRequest && slices.Contains(notFoundCodes, e.Code)
}

func (f *Family) keySetting() string {
	if f.FirstGen {
		return "harness:apiKey or HARNESS_API_KEY"
	}
	return "harness:platformApiKey or HARNESS_PLATFORM_API_KEY"
}

// HasErrors is the Failed rule of GraphQL, and of every family that lists its faults under "errors".
func HasErrors(reply tree.Doc) bool { return !tree.IsZero(reply["errors"]) }
