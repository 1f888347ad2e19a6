package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// judgeAbsence decides whether a refusal says that the object is gone. A gateway's 404 must never drop a live one from state.
func (f *Family) judgeAbsence(e *Error) {
	if len(e.Body) == 0 {
		return
	}
	fromHarness, is404 := isHarnessError(e), e.Status == http.StatusNotFound
	switch {
	case isAboutRoute(e):
		e.misrouted = is404 && !fromHarness
	case f.Missing != nil && f.Missing(e) && (f.Recognises == nil || e.Code != ""): // the enveloped families always give a code
		e.missing = true
	case fromHarness:
		e.missing = is404 || e.Status == http.StatusBadRequest && slices.Contains(notFoundCodes, e.Code)
	case is404:
		e.misrouted = true
		e.perhapsMissing = f.Probe != nil && (f.TerseErrors || hasAny(e.Body, "message", "description", "errors") || e.Body["error"] != e.Message)
	}
	if e.misrouted {
		e.remedy = gatewayRemedy
	}
}

const gatewayRemedy = "The reply does not look like Harness's own. Check harness:endpoint, and any gateway or proxy on the way."

// confirmAbsence settles a 404 whose shape a gateway could have given too. It is Harness's if the same service answers
// another request, and then gives the 404 again.
func (c *Client) confirmAbsence(ctx context.Context, request Request, doubted error) (*Reply, error) {
	if err := c.probe(ctx, request); err != nil {
		return nil, fmt.Errorf("%w Asking the same service for a list failed too: %s", doubted, err.Error())
	}
	reply, err := c.send(ctx, request)
	if failure, ok := errors.AsType[*Error](err); ok && failure.perhapsMissing {
		failure.missing, failure.remedy = true, ""
	}
	return reply, err
}

// probe returns nil if the service behind a request is answering.
func (c *Client) probe(ctx context.Context, doubted Request) error {
	family := doubted.Family
	path := family.Probe(doubted.Path, url.PathEscape(c.Settings.AccountID))
	if path == "" {
		return errors.New("it has none")
	}
	query := url.Values{}
	for key, values := range doubted.Query {
		if slices.Contains(scopeParams, key) {
			query[key] = values
		}
	}
	if paging := family.Paging; paging.Size != "" && !paging.InBody {
		query.Set(paging.Size, "1")
	}
	_, err := c.send(ctx, Request{Family: family, Method: http.MethodGet, Path: path, Query: query, MayBeEmpty: true})
	switch status := StatusOf(err); {
	case err == nil, errors.Is(err, ErrNotFound):
		return nil
	case status == http.StatusBadRequest, status == http.StatusForbidden:
		// The key may not list, or the list wants more. Either way the request got past the gateway.
		return nil
	case status == http.StatusNotFound && c.scopeIsGone(ctx, doubted):
		return nil
	}
	return err
}

var (
	scopeParams = []string{"orgIdentifier", "organizationIdentifier", "projectIdentifier", "environmentIdentifier", "pipeline"}
	scopeInPath = regexp.MustCompile(`/orgs/([^/]+)(?:/projects/([^/]+))?`)
)

// Platform is the family of the few requests that are made about any resource: for its scope, and for its users.
var Platform = &Family{AccountParams: []string{"accountIdentifier"}, Envelope: "data", Recognises: IsNGReply}

// scopeIsGone reports whether Harness says that a request's project or organization is gone, and so its lists as well.
func (c *Client) scopeIsGone(ctx context.Context, doubted Request) bool {
	org := cmp.Or(doubted.Query.Get("orgIdentifier"), doubted.Query.Get("organizationIdentifier"))
	project := doubted.Query.Get("projectIdentifier")
	if match := scopeInPath.FindStringSubmatch(doubted.Path); match != nil {
		org, project = match[1], match[2]
	}
	if org == "" {
		return false
	}
	request := Request{Family: Platform, Method: http.MethodGet, Path: "/ng/api/organizations/" + url.PathEscape(org)}
	if project != "" {
		request.Path, request.Query = "/ng/api/projects/"+url.PathEscape(project), url.Values{"orgIdentifier": {org}}
	}
	_, err := c.send(ctx, request)
	return errors.Is(err, ErrNotFound)
}

// ProbeAt is the Probe of a family that one service answers. The path may hold {account}.
func ProbeAt(path string) func(doubted, account string) string {
	return func(_, account string) string { return strings.ReplaceAll(path, "{account}", account) }
}
