package kit

import (
	"cmp"
	"net/http"
)

// Family holds the conventions that the routes of one API share. It is a value: copy one and change what differs.
type Family struct {
	FirstGenKey  bool // takes the FirstGen key, not a platform key
	NeedsAccount bool // refuses a request that names no account

	// The scope is in the path's {org} and {project}, or else in these query parameters.
	OrgParam, ProjectParam string
	// Scope, if set, then corrects c.Scope.
	Scope func(c *Call) error

	Wrap    func(data any) any // the envelope of a reply; nil for none
	Created int                // the status of a collection's create; 0 for 200
	Deleted any                // what a collection's delete returns; nil for 204

	Failure                     func(e *Error) any // the body of an error
	Missing, Duplicate, Invalid Answer             // 404, 409 and 400 when zero
	NotFoundText                string             // the message for a missing object; %[1]s is its kind and %[2]s its ID

	Paging Paging
}

// WithMissing returns the family with another answer for a missing object.
func (f Family) WithMissing(status int, code string) Family {
	f.Missing = Answer{status, code}
	return f
}

// WithPaging returns the family with another kind of paging.
func (f Family) WithPaging(paging Paging) Family {
	f.Paging = paging
	return f
}

// NotFound is the family's error for a missing object.
func (f Family) NotFound(kind, id string) *Error {
	return NotFound(cmp.Or(f.NotFoundText, "%[1]s with identifier [%[2]s] not found"), kind, id)
}

func (f Family) answer(e *Error) Answer {
	switch {
	case e.Status != 0:
		return e.Answer
	case e.reason == missing:
		return cmp.Or(f.Missing, Answer{Status: http.StatusNotFound})
	case e.reason == duplicate:
		return cmp.Or(f.Duplicate, Answer{Status: http.StatusConflict})
	}
	return cmp.Or(f.Invalid, Answer{Status: http.StatusBadRequest})
}

const correlationID = "00000000-0000-4000-8000-000000000000"

var (
	// NG is the family of /ng/api and the other Java services. WithMissing(200, "") makes it answer null data.
	NG = Family{
		NeedsAccount: true, OrgParam: "orgIdentifier", ProjectParam: "projectIdentifier",
		Wrap: NGReply, Deleted: true, Failure: NGError, Paging: NGPaging,
		Missing:   Answer{400, "RESOURCE_NOT_FOUND_EXCEPTION"},
		Duplicate: Answer{400, "DUPLICATE_FIELD"},
		Invalid:   Answer{400, "INVALID_REQUEST"},
	}
	// Rest is NG with replies under "resource".
	Rest = func() Family { f := NG; f.Wrap = RestReply; return f }()
	// V1 is the family of /v1. Its paths hold the scope: see [Family.Handle].
	V1 = Family{
		Created: 201, Failure: V1Error, Paging: V1Paging,
		Missing: Answer{404, "ENTITY_NOT_FOUND"}, Duplicate: NG.Duplicate, Invalid: NG.Invalid,
	}
	// GRPC is the family of GitOps.
	GRPC = Family{OrgParam: NG.OrgParam, ProjectParam: NG.ProjectParam, Deleted: Doc{}, Failure: GRPCError, Paging: NGPaging}
	// Goa is the family of policies and, with other paging, of IaCM.
	Goa = Family{OrgParam: NG.OrgParam, ProjectParam: NG.ProjectParam, Created: 201, Failure: GoaError, Paging: GoaPaging}
	// Plain has no envelope, and errors of a code and a message.
	Plain = Family{OrgParam: NG.OrgParam, ProjectParam: NG.ProjectParam, Created: 201, Failure: PlainError, Paging: V1Paging}
	// GraphQL reports failures inside a 200. See [Family.HandleGraphQL].
	GraphQL = Family{
		Wrap:    func(data any) any { return Doc{"data": data} },
		Failure: func(e *Error) any { return Doc{"data": nil, "errors": []Doc{{"message": e.Message}}} },
		Missing: Answer{Status: 200}, Duplicate: Answer{Status: 200}, Invalid: Answer{Status: 200},
	}
)
