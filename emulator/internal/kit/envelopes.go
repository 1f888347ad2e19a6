package kit

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
)

// NGReply is the envelope of the Java services.
func NGReply(data any) any {
	return Doc{"status": "SUCCESS", "data": data, "metaData": nil, "correlationId": correlationID}
}

// RestReply is their older envelope.
func RestReply(data any) any {
	return Doc{"resource": data, "metaData": Doc{}, "responseMessages": []any{}}
}

// NGError is the error of the Java services.
func NGError(e *Error) any {
	if e.Status == http.StatusOK {
		return NGReply(nil)
	}
	body := Doc{"status": "ERROR", "code": e.Code, "message": e.Message, "correlationId": correlationID}
	if e.Fields != nil {
		body["status"], body["errors"] = "FAILURE", fieldErrors(e, "fieldId", "error")
	} else {
		body["responseMessages"] = responseMessages(e)
	}
	return body
}

// RestError is the error of FirstGen's REST API.
func RestError(e *Error) any {
	return Doc{"resource": nil, "metaData": Doc{}, "responseMessages": responseMessages(e)}
}

// V1Error is the error of /v1.
func V1Error(e *Error) any {
	return Doc{"message": e.Message, "code": e.Code, "errors": fieldErrors(e, "field_name", "message"), "error_metadata": nil}
}

// GRPCError is the error of a gRPC gateway, whose code is gRPC's number for the status.
func GRPCError(e *Error) any {
	const unknown = 2
	code := map[int]int{400: 3, 401: 16, 403: 7, 404: 5, 409: 6, 429: 8, 500: 13, 501: 12, 503: 14}[e.Status]
	return Doc{"error": e.Message, "code": cmp.Or(code, unknown), "message": e.Message, "details": []any{}}
}

// GoaError is the error of services made with Goa.
func GoaError(e *Error) any {
	name := strings.ReplaceAll(http.StatusText(e.Status), " ", "")
	return Doc{"name": name, "id": "emulated", "message": e.Message, "temporary": false, "timeout": false, "fault": e.Status >= 500}
}

// PlainError has a message, and the status as its code unless the answer has one.
func PlainError(e *Error) any {
	return Doc{"code": cmp.Or(e.Code, strconv.Itoa(e.Status)), "message": e.Message}
}

func responseMessages(e *Error) []Doc {
	return []Doc{{"code": e.Code, "level": "ERROR", "message": e.Message}}
}

func fieldErrors(e *Error, nameKey, messageKey string) []Doc {
	entries := []Doc{}
	for _, field := range e.Fields {
		entries = append(entries, Doc{nameKey: field, messageKey: "must not be empty"})
	}
	return entries
}
