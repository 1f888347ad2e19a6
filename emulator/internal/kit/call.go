package kit

import (
	"bytes"
	"cmp"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
)

// Call is one request, as its handler sees it.
type Call struct {
	Request *http.Request
	Query   url.Values
	Body    []byte
	Args    Doc // the arguments of a GraphQL field, with variables filled in
	Family  Family
	Scope   Scope // the account is the key's
	Store   *Store

	Status      int // of the reply; 0 for 200
	ReplyHeader http.Header

	query *graphQLQuery // nil unless the route is GraphQL
}

// Handler answers a call with a value for the family's envelope, a Raw or NoBody.
type Handler func(c *Call) (any, error)

// WithRecord is the handler that finds an object, as [Collection.Find] does, and passes it on.
func WithRecord(find func(*Call) (*Record, error), handle func(*Call, *Record) (any, error)) Handler {
	return func(c *Call) (any, error) {
		r, err := find(c)
		if err != nil {
			return nil, err
		}
		return handle(c, r)
	}
}

// ReplyWith runs a handler for its effect, and answers its success with a fixed status and reply.
func ReplyWith(status int, reply any, handler Handler) Handler {
	return func(c *Call) (any, error) {
		_, err := handler(c)
		c.Status = status
		return reply, err
	}
}

// NoContent runs a handler for its effect, and answers its success with 204.
func NoContent(handler Handler) Handler { return ReplyWith(http.StatusNoContent, NoBody, handler) }

// Raw is a reply without the family's envelope. A []byte is sent as it is, and anything else as JSON.
type Raw struct{ Body any }

// NoBody is an empty reply.
var NoBody = Raw{[]byte(nil)}

// Param returns the path wildcard of that name, or else the query parameter.
func (c *Call) Param(name string) string { return cmp.Or(c.Request.PathValue(name), c.Query.Get(name)) }

// JSON returns the body, which must be a JSON object.
func (c *Call) JSON() (Doc, error) { return ParseJSON(c.Body) }

// YAML returns the body, which must be a YAML mapping.
func (c *Call) YAML() (Doc, error) { return ParseYAML(string(c.Body)) }

// Part is a field or file of a multipart body.
type Part struct {
	FileName string
	Content  []byte
}

// Multipart returns the parts of a multipart/form-data body by name.
func (c *Call) Multipart() (map[string]Part, error) {
	mediaType, params, _ := mime.ParseMediaType(c.Request.Header.Get("Content-Type"))
	if mediaType != "multipart/form-data" {
		return nil, Fail(http.StatusUnsupportedMediaType, "INVALID_REQUEST", "the body must be multipart/form-data")
	}
	parts := map[string]Part{}
	reader := multipart.NewReader(bytes.NewReader(c.Body), params["boundary"])
	for {
		part, err := reader.NextPart()
		if err == io.EOF {
			return parts, nil
		}
		var content []byte
		if err == nil {
			content, err = io.ReadAll(part)
		}
		if err != nil {
			return nil, Invalid("Cannot read the multipart body: %v", err)
		}
		parts[part.FormName()] = Part{part.FileName(), content}
	}
}

// Find returns a copy of the object, or the family's not-found error.
func (c *Call) Find(key Key) (*Record, error) {
	if r := c.Store.Get(key); r != nil {
		return r, nil
	}
	return nil, c.Family.NotFound(key.Kind, key.ID)
}

// CheckScope refuses a scope whose organization or project does not exist.
func (c *Call) CheckScope(scope Scope) error {
	if scope.Project != "" && scope.Org == "" {
		return Invalid("project [%s] was given without its organization", scope.Project)
	}
	for _, holder := range []Key{Scope{Account: scope.Account, Org: scope.Org}.Holder(), scope.Holder()} {
		if c.Store.Has(holder) {
			continue
		}
		if c.Family.Missing.Status == http.StatusOK { // null data would read as success
			return Invalid("%s", c.Family.NotFound(holder.Kind, holder.ID))
		}
		return c.Family.NotFound(holder.Kind, holder.ID)
	}
	return nil
}
