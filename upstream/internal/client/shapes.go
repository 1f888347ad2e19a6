package client

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// This file tells Harness's JSON from that of a gateway or proxy in front of it.

func hasAny(body tree.Doc, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		_, present := body[key]
		return present
	})
}

// IsNGReply recognises a success of the Java services and of the artifact registry.
func IsNGReply(reply tree.Doc) bool { return reply["status"] == "SUCCESS" }

// IsRestReply recognises the Java services' older envelope.
func IsRestReply(reply tree.Doc) bool {
	return hasAny(reply, "resource", "metaData", "responseMessages")
}

// isNGFailure recognises the envelope in which the Java services refuse, under any HTTP status.
func isNGFailure(body tree.Doc) bool {
	return (body["status"] == "ERROR" || body["status"] == "FAILURE") && hasAny(body, "correlationId", "responseMessages")
}

// notFoundCodes are Harness's. The last is also a phrase of some gateways, so it proves nothing alone.
var notFoundCodes = []string{"RESOURCE_NOT_FOUND_EXCEPTION", "ENTITY_NOT_FOUND", "TEMPLATE_NOT_FOUND", "RESOURCE_NOT_FOUND"}

// isHarnessError reports whether an error has a shape that only Harness's services give it.
func isHarnessError(e *Error) bool {
	body := e.Body
	isGoa := body["fault"] == false && hasAny(body, "temporary") && hasAny(body, "name")
	// A gRPC service answers an unknown route with the same code, and the status's text alone.
	isGRPC := e.Code == "5" && !strings.EqualFold(e.Message, http.StatusText(http.StatusNotFound))
	return isNGFailure(body) || isGoa || isGRPC || !tree.IsZero(body["responseMessages"]) || hasAny(body, "error_metadata") ||
		slices.Contains(notFoundCodes[:len(notFoundCodes)-1], e.Code)
}

// The Java services answer an unknown route or method with a not-found code and "HTTP 404 Not Found" or the like.
// The other words are those of common gateways and routers.
var unknownRoute = regexp.MustCompile(`(?i)^([\w.]+: )?HTTP 40|^(no route|route not found|method does not exist|no static resource)|` +
	`404 page not found|default backend`)

// isAboutRoute reports whether an error says that the address is unknown, which says nothing of the object there.
func isAboutRoute(e *Error) bool {
	isSpring := hasAny(e.Body, "timestamp") && hasAny(e.Body, "path")
	return isSpring || unknownRoute.MatchString(e.Message)
}

var (
	// noticeKey matches the keys under which a gateway talks about itself or the request.
	noticeKey = regexp.MustCompile(`(?i)^(status|message|msg|errors?|code|details?|reason|maintenance|meta|info|` +
		`(x.)?(request|trace|span|correlation|incident|ray|error|support).?id|(service|server|host|gateway|error|status).?name)$`)
	// objectKey matches the keys by which Harness's flat replies name an object, say what became of it, or count a list.
	objectKey = regexp.MustCompile(`(^|_)(id|identifier|identity|uuid|name|key|created|deleted|synced|stable)(_|$)|` +
		`[a-z](Id|ID|Identifier|Identity|Name|Key|Deleted)$|^(created|deleted)At$|^(total|item|page)(Items|Count|Size|Pages)$`)
)

// isNotice reports whether an object with no envelope is a note such as {"status": "maintenance"}:
// it names no object, and holds no document or list.
func isNotice(body tree.Doc) bool {
	if hasAny(body, "correlationID") { // only the chaos services spell it so
		return false
	}
	for key, value := range body {
		if noticeKey.MatchString(key) {
			continue
		}
		switch value.(type) {
		case tree.Doc, []any:
			return false
		}
		if objectKey.MatchString(key) {
			return false
		}
	}
	return len(body) > 0
}
