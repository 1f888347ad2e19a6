package kit

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
)

var mux = http.NewServeMux()

// Handle registers a handler for a net/http pattern such as "GET /ng/api/things/{id}".
// "[scope]" in a pattern stands for each of "", "/orgs/{org}" and "/orgs/{org}/projects/{project}".
func (f Family) Handle(pattern string, handler Handler) {
	bind := func(e *Exchange) { e.call.Family, e.handler, e.pattern = f, handler, pattern }
	if strings.Contains(pattern, "[scope]") {
		for _, scope := range []string{"", "/orgs/{org}", "/orgs/{org}/projects/{project}"} {
			register(strings.Replace(pattern, "[scope]", scope, 1), bind)
		}
		return
	}
	register(pattern, bind)
}

// register uses the mux for matching only: the "response writer" is how the match gets back to Route.
func register(pattern string, bind func(*Exchange)) {
	mux.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { bind(w.(matcher).exchange) })
}

type matcher struct{ exchange *Exchange }

func (matcher) Header() http.Header         { return http.Header{} }
func (matcher) Write(b []byte) (int, error) { return len(b), nil }
func (matcher) WriteHeader(int)             {}

// Exchange is a request that has been matched to its route.
type Exchange struct {
	call    Call
	handler Handler
	pattern string
}

// Response is what to send back.
type Response struct {
	Status int
	Header http.Header
	Body   []byte
	Wrote  bool   // the handler changed the store
	Err    *Error // the failure that Body reports, if any

	UnknownFields []string // the dotted paths that were dropped from the request's body
}

// Route matches a request, whose path has no /gateway prefix.
func Route(r *http.Request, body []byte) *Exchange {
	e := &Exchange{call: Call{Request: r, Query: r.URL.Query(), Body: body, Family: NG, ReplyHeader: http.Header{}}}
	mux.ServeHTTP(matcher{e}, r)
	return e
}

// Run answers the request from the store, which the caller has locked.
func (e *Exchange) Run(store *Store) (response Response) {
	c := &e.call
	if e.handler == nil {
		return e.Fail(Unknown("%s %s", c.Request.Method, c.Request.URL.Path))
	}
	if err := c.authorize(); err != nil {
		return e.Fail(err)
	}
	c.Store = store
	store.OpenAccount(c.Scope.Account)
	revision, dropped := store.Revision, c.dropUnknownFields(e.pattern)
	defer func() {
		if problem := recover(); problem != nil {
			response = e.Fail(Fail(http.StatusInternalServerError, "UNKNOWN_ERROR", "the Harness emulator failed: %v", problem))
		}
		response.Wrote, response.UnknownFields = store.Revision != revision, dropped
	}()
	value, err := e.handle()
	if err != nil {
		return e.Fail(err)
	}
	if raw, ok := value.(Raw); ok {
		value = raw.Body
	} else if c.Family.Wrap != nil {
		value = c.Family.Wrap(value)
	}
	return respond(cmp.Or(c.Status, http.StatusOK), c.ReplyHeader, value)
}

func (e *Exchange) handle() (any, error) {
	c := &e.call
	c.Scope.Org = cmp.Or(c.Request.PathValue("org"), c.Query.Get(c.Family.OrgParam))
	c.Scope.Project = cmp.Or(c.Request.PathValue("project"), c.Query.Get(c.Family.ProjectParam))
	if c.Family.Scope != nil {
		if err := c.Family.Scope(c); err != nil {
			return nil, err
		}
	}
	return e.handler(c)
}

// Fail reports an error in the shape of the route's family.
func (e *Exchange) Fail(err error) Response {
	failure := Fail(http.StatusInternalServerError, "UNKNOWN_ERROR", "%v", err)
	errors.As(err, &failure)
	resolved := *failure
	resolved.Answer = e.call.Family.answer(failure)
	response := respond(resolved.Status, http.Header{}, e.call.Family.Failure(&resolved))
	response.Err = &resolved
	return response
}

// NotFound is the reply that the route gives for a missing object.
func (e *Exchange) NotFound() Response {
	return e.Fail(e.call.Family.NotFound("entity", e.call.Request.PathValue("id")))
}

func respond(status int, header http.Header, value any) Response {
	body, ok := value.([]byte)
	if !ok {
		var err error
		if body, err = json.Marshal(value); err != nil {
			panic(err)
		}
		header.Set("Content-Type", "application/json")
	}
	return Response{Status: status, Header: header, Body: body}
}
