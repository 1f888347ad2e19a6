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
}

// interpret sorts a response into a payload, the API's refusal, or something that is not the API's answer at all.
func interpret(request Request, response *http.Response, content string) (*Reply, *Error) {
	family, status := request.Family, response.StatusCode
	if request.Download && status == http.StatusOK {
		return &Reply{Payload: content, Header: response.Header}, nil
	}
	whole, syntaxErr := tree.ParseJSON(content)
	body, _ := whole.(tree.Doc)
	succeeded := status < http.StatusMultipleChoices
	failedInside := family.Stamp == "status" && (body["status"] == "ERROR" || body["status"] == "FAILURE") ||
		family.Failed != nil && family.Failed(body)
	if !succeeded || failedInside {
		return nil, refusal(family, response, body, content)
	}

	reply := &Reply{Payload: whole, Whole: whole, Header: response.Header}
	_, wrapped := body[family.Envelope]
	_, stamped := body[family.Stamp]
	if family.Envelope != "" {
		reply.Payload = body[family.Envelope]
	}
	if denied := denial(status, body); denied != nil && request.Method != http.MethodGet {
		return nil, denied
	}
	unusable := func(what string) *Error { return &Error{Status: status, Message: what, unanswered: true} }
	object, isObject := reply.Payload.(tree.Doc)
	switch {
	case isWebPage(content):
		failure := unusable("the reply is a web page")
		failure.remedy = webPageRemedy
		return nil, failure
	case syntaxErr != nil && strings.TrimSpace(content) != "":
		return nil, unusable("the reply is not whole JSON")
	case reply.Payload != nil && (!isObject || len(object) > 0):
		return reply, nil
	case request.Method == http.MethodGet && reply.Payload == nil && (wrapped || stamped):
		return nil, &Error{Message: "not found", missing: true}
	case request.MayBeEmpty && (family.Stamp == "" || wrapped || stamped || request.Method == http.MethodGet || status != http.StatusOK):
		return reply, nil
	}
	return nil, unusable("the reply is empty")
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
	failure.missing = family.isMissing(failure)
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
