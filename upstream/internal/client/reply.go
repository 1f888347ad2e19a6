package client

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const maxReplyBytes = 64 << 20

// Reply is a successful answer.
type Reply struct {
	Payload any // what the family's envelope held
	Whole   any
	Header  http.Header

	blank bool // a 200 with nothing in it that shows who sent it
}

// interpret sorts a response into a payload, the API's refusal, or something that is not the API's answer at all.
func interpret(request Request, response *http.Response, content string) (*Reply, *Error) {
	family, status := request.Family, response.StatusCode
	whole, syntaxErr := tree.ParseJSON(content)
	body, _ := whole.(tree.Doc)
	if request.Download && status == http.StatusOK {
		// A file may hold any text, but does not come labelled as JSON.
		if header := response.Header; isNotice(body) && header.Get("Content-Disposition") == "" && strings.Contains(header.Get("Content-Type"), "json") {
			return nil, foreignReply(status, body)
		}
		return &Reply{Payload: content, Header: response.Header}, nil
	}
	failedInside := family.Envelope != "" && isNGFailure(body) || family.Failed != nil && family.Failed(body)
	if status >= http.StatusMultipleChoices || failedInside {
		return nil, refusal(family, response, body, content)
	}
	// A read may report a verdict beside the object.
	if denied := denial(status, body); denied != nil && (request.Method != http.MethodGet || len(tree.Object(body["data"])) == 1) {
		return nil, denied
	}

	reply := &Reply{Payload: whole, Whole: whole, Header: response.Header}
	if family.Envelope != "" {
		reply.Payload = body[family.Envelope]
	}
	enveloped := family.envelops(body)
	reply.blank = status == http.StatusOK && !enveloped && (whole == nil || body != nil && len(body) == 0 || isNotice(body))
	unusable := func(what string) *Error { return &Error{Status: status, Message: what, unanswered: true} }
	object, isObject := reply.Payload.(tree.Doc)
	switch {
	case isWebPage(content):
		failure := unusable("the reply is a web page")
		failure.remedy = webPageRemedy
		return nil, failure
	case syntaxErr != nil && strings.TrimSpace(content) != "":
		return nil, unusable("the reply is not whole JSON")
	case len(body) > 0 && !enveloped && isForeign(request, status, body), request.isPage && len(object) > 0 && !family.Paging.isPage(object):
		return nil, foreignReply(status, body)
	case reply.Payload != nil && (!isObject || len(object) > 0):
		return reply, nil
	case request.Method == http.MethodGet && reply.Payload == nil && enveloped:
		return nil, &Error{Message: "not found", missing: true}
	case request.MayBeEmpty && (family.Recognises == nil || enveloped || status != http.StatusOK):
		return reply, nil
	}
	return nil, unusable("the reply is empty")
}

// envelops reports whether a reply is in the family's envelope.
func (f *Family) envelops(body tree.Doc) bool {
	if f.Recognises != nil {
		return f.Recognises(body)
	}
	return f.Envelope != "" && hasAny(body, f.Envelope)
}

// isForeign judges a 2xx reply that is an object, and is not in its family's envelope.
func isForeign(request Request, status int, body tree.Doc) bool {
	family := request.Family
	switch {
	case family.Recognises != nil:
		return true
	case status == http.StatusCreated:
		return false
	case request.isPage && family.Paging.isPage(body):
		return false
	case family.Failed != nil && len(body) == 1 && body["success"] == true:
		return false // the family's own word, where there is nothing to put in the envelope
	}
	return isNotice(body)
}

// foreignReply repeats only what a reply says of itself: the rest could be a credential in a shape that we do not know.
func foreignReply(status int, body tree.Doc) *Error {
	failure := &Error{Status: status, Message: "unexpected JSON", remedy: gatewayRemedy, foreign: true, unanswered: true}
	if said := cmp.Or(describe(status, body).Message, tree.Text(body, "status")); said != "" {
		failure.Message += " that says: " + said
	}
	return failure
}

const webPageRemedy = "If no proxy is at fault, check harness:endpoint: it usually ends in /gateway."

func isWebPage(content string) bool { return strings.HasPrefix(strings.TrimSpace(content), "<") }

func refusal(family *Family, response *http.Response, body tree.Doc, content string) *Error {
	status := response.StatusCode
	failure := describe(status, body)
	failure.remedy, failure.retryAfter = remedyFor(status, family), retryAfter(response.Header)
	if location, err := response.Location(); err == nil && status < http.StatusBadRequest {
		failure.Message = fmt.Sprintf("redirected to %s://%s, where the key is not sent", location.Scheme, location.Host)
		failure.remedy = "Set harness:endpoint to the API's own address, which usually ends in /gateway."
	} else if isWebPage(content) {
		failure.Message = "a web page answered, not the Harness API"
		if status < http.StatusInternalServerError {
			failure.remedy = cmp.Or(failure.remedy, webPageRemedy)
		}
	} else if text := strings.TrimSpace(content); body == nil && len(text) < 500 && !strings.HasPrefix(text, "{") {
		failure.Message = text
	}
	failure.Message = cmp.Or(failure.Message, http.StatusText(status))
	family.judgeAbsence(failure)
	failure.unanswered = !failure.missing &&
		(status >= http.StatusInternalServerError && status != http.StatusNotImplemented || status == http.StatusRequestTimeout)
	return failure
}

// retryAfter reads the standard header, and those of Split's own host.
func retryAfter(header http.Header) (wait time.Duration) {
	for _, name := range []string{"Retry-After", "X-RateLimit-Reset-Seconds-Org", "X-RateLimit-Reset-Seconds-IP"} {
		if seconds, err := strconv.ParseInt(header.Get(name), 10, 32); err == nil {
			wait = max(wait, time.Duration(seconds)*time.Second)
		} else if date, err := http.ParseTime(header.Get(name)); err == nil {
			wait = max(wait, time.Until(date))
		}
	}
	return wait
}
