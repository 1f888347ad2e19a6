package client

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var (
	// ErrNotFound matches an error in which the API itself says that the object does not exist.
	ErrNotFound = errors.New("not found")
	// ErrUnanswered matches an error after which a write may or may not have been applied.
	ErrUnanswered = errors.New("no usable reply")
	// ErrForeign matches the ErrUnanswered of a 2xx reply whose JSON does not look like Harness's.
	ErrForeign = errors.New("not Harness's reply")
)

// Error is a request that failed.
type Error struct {
	Status        int // 0 when no reply came
	Code, Message string
	CorrelationID string
	Body          tree.Doc // nil unless the reply was a JSON object

	cause      error
	remedy     string
	retryAfter time.Duration

	missing        bool // Harness says that the object is gone
	perhapsMissing bool // it would say so in this shape, but so might a gateway
	misrouted      bool // a 404 that is not known to be Harness's
	foreign        bool // a 2xx that is not Harness's
	unanswered     bool // the server may have applied the request
	unsent         bool // no connection could be made
}

func (e *Error) Error() string {
	text := e.Message
	if e.Status != 0 {
		text = strings.TrimSuffix(strings.TrimSpace(fmt.Sprintf("HTTP %d %s", e.Status, e.Code))+": "+e.Message, ": ")
	}
	if e.CorrelationID != "" {
		text += " (correlation ID " + e.CorrelationID + ")"
	}
	if e.remedy != "" {
		text = strings.TrimSuffix(text, ".") + ". " + e.remedy
	}
	return text
}

func (e *Error) Unwrap() error { return e.cause }

// Is matches ErrNotFound, ErrUnanswered and ErrForeign.
func (e *Error) Is(target error) bool {
	return target == ErrNotFound && e.missing || target == ErrUnanswered && e.unanswered || target == ErrForeign && e.foreign
}

// Says reports whether the error has a status, and one of the words, in any case, in its code or message.
func (e *Error) Says(status int, words ...string) bool {
	text := strings.ToLower(e.Code + " " + e.Message)
	return e.Status == status && slices.ContainsFunc(words, func(word string) bool {
		return strings.Contains(text, strings.ToLower(word))
	})
}

// StatusOf returns the HTTP status behind an error, or 0.
func StatusOf(err error) int {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Status
	}
	return 0
}

const maxMessages = 50

// describe collects the server's words from any of the families' error shapes.
func describe(status int, body tree.Doc) *Error {
	var messages []string
	add := func(message string) {
		if message != "" && !slices.ContainsFunc(messages, func(said string) bool { return strings.Contains(said, message) }) {
			messages = append(messages, message)
		}
	}
	for _, path := range []string{"message", "error", "error.message", "description", "detailedMessage"} {
		add(tree.Text(body, path))
	}
	for _, list := range []string{"errors", "responseMessages"} {
		items, _ := body[list].([]any)
		for _, item := range items[:min(len(items), maxMessages)] {
			message := cmp.Or(tree.Text(item, ""), tree.Text(item, "message"), tree.Text(item, "error"))
			if field := cmp.Or(tree.Text(item, "fieldId"), tree.Text(item, "field_name")); field != "" {
				message = field + ": " + message
			}
			add(message)
		}
		if len(items) > maxMessages {
			add(fmt.Sprintf("and %d more", len(items)-maxMessages))
		}
	}
	return &Error{
		Status: status, Body: body, Message: strings.Join(messages, "; "),
		Code:          cmp.Or(tree.Text(body, "code"), tree.Text(body, "responseMessages.code")),
		CorrelationID: cmp.Or(tree.Text(body, "correlationId"), tree.Text(body, "correlationID")),
	}
}

// denial describes a policy's refusal, which Harness sends inside a 2xx reply.
func denial(status int, body tree.Doc) *Error {
	for _, path := range []string{"data.governanceMetadata", "governanceMetadata", "governance_metadata"} {
		if verdict := tree.At(body, path); tree.Flag(verdict, "deny") {
			messages := []string{"a governance policy denied it"}
			for _, set := range tree.Objects(verdict, "details") {
				for _, policy := range tree.Objects(set, "policyMetadata") {
					messages = append(messages, tree.Texts(policy, "denyMessages")...)
				}
			}
			if id := tree.Text(verdict, "id"); id != "" {
				messages = append(messages, "see policy evaluation "+id)
			}
			return &Error{Status: status, Message: strings.Join(messages, "; ")}
		}
	}
	return nil
}

func remedyFor(status int, family *Family) string {
	switch status {
	case http.StatusUnauthorized:
		return "Check that the key in " + family.keySetting() + " is current and belongs to this account and endpoint."
	case http.StatusForbidden:
		return "Give the key's owner the permission, or use another key."
	case http.StatusTooManyRequests:
		return "Set harness:requestsPerMinute, or give each stack its own key."
	}
	return ""
}
