package kit

import "fmt"

// Answer is the HTTP status and the API's error code for one kind of failure.
type Answer struct {
	Status int
	Code   string
}

type reason int

const (
	other reason = iota
	missing
	duplicate
	invalid
)

// Error is a failure that the route's family puts in its own shape.
type Error struct {
	Answer  // when zero, the family's answer for this kind of failure
	Message string
	Fields  []string // the fields that failed a check
	reason  reason
}

func (e *Error) Error() string { return e.Message }

// NotFound reports a missing object.
func NotFound(format string, args ...any) *Error {
	return &Error{reason: missing, Message: fmt.Sprintf(format, args...)}
}

// Duplicate reports that an object exists already.
func Duplicate(format string, args ...any) *Error {
	return &Error{reason: duplicate, Message: fmt.Sprintf(format, args...)}
}

// Invalid reports a request that breaks a rule.
func Invalid(format string, args ...any) *Error {
	return &Error{reason: invalid, Message: fmt.Sprintf(format, args...)}
}

// Fail reports a failure with its own status and code.
func Fail(status int, code, format string, args ...any) *Error {
	return &Error{Answer: Answer{status, code}, Message: fmt.Sprintf(format, args...)}
}

// Unknown reports something that the emulator does not imitate. It is recorded as an unknown route.
func Unknown(format string, args ...any) *Error {
	return Fail(501, "NOT_IMPLEMENTED", "the Harness emulator does not implement "+format, args...)
}
