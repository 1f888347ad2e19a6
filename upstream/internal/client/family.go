package client

import (
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Family holds the conventions that a group of Harness's routes share.
type Family struct {
	AccountParams []string // query parameters that carry the account
	AccountHeader bool     // whether Harness-Account carries it
	Org, Project  string   // the query parameters that {scope} stands for in a route
	Envelope      string   // the key under which a reply holds its payload, if it has one
	SnakeCase     bool     // whether documents spell names as attributes do, not in camel case
	FirstGen      bool     // whether it takes FirstGen's key
	FME           bool     // whether it is served at the FME endpoint
	Paging        Paging

	// Recognises knows the envelope of every success, even one with no payload. Without it, any JSON passes but a mere notice.
	Recognises func(reply tree.Doc) bool
	// Probe gives the path of a list at the service that a doubted path leads to, or "". A family needs it
	// if its 404 may have no telling shape: that counts as "not found" only while the service answers the probe.
	Probe func(doubted, account string) string
	// BlankCreates is set if a create is really answered with an empty 200. The object is then read to check it.
	BlankCreates bool
	// TerseErrors is set if an error may have its text under "error" alone, as many gateways' do.
	TerseErrors bool
	// Missing recognises the family's own words for "not found", beside a 404 or Harness's codes.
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

func (f *Family) keySetting() string {
	if f.FirstGen {
		return "harness:apiKey or HARNESS_API_KEY"
	}
	return "harness:platformApiKey or HARNESS_PLATFORM_API_KEY"
}

// HasErrors is the Failed rule of GraphQL, and of every family that lists its faults under "errors".
func HasErrors(reply tree.Doc) bool { return !tree.IsZero(reply["errors"]) }
