package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// REST is the API of a resource that takes one request for each operation. Call.Request explains the routes.
type REST struct {
	// With no Get, the object is sought among those that Search or List gives. With no Put, an update only reads.
	// With no Remove, a delete only forgets. Post, Put and Remove may name any method.
	Post, Get, Put, Remove string
	// All lists a whole scope or parent. Matching is a list that the call's own attributes narrow.
	All, Matching string
	// Wrap is the dotted path at which requests and replies hold the document. Unwrap is for replies alone.
	Wrap, Unwrap string
	// AllBody is sent with All and Matching.
	AllBody Doc
}

// Routes gives the usual API of an object's path, such as "/things/{id}?{scope}". A create goes to the path above it.
func Routes(item string) REST {
	path, _, _ := strings.Cut(item, "?")
	collection := path[:strings.LastIndex(path, "/")] + item[len(path):]
	return REST{Post: "POST " + collection, Get: "GET " + item, Put: "PUT " + item, Remove: "DELETE " + item}
}

// Listed adds the usual All, which reads the path that Post writes to.
func (r REST) Listed() REST {
	r.All = "GET " + strings.TrimPrefix(r.Post, "POST ")
	return r
}

// Patched makes an update a PATCH.
func (r REST) Patched() REST {
	r.Put = "PATCH " + strings.TrimPrefix(r.Put, "PUT ")
	return r
}

// With lays over the API what another has set.
func (r REST) With(other REST) REST {
	if other.AllBody == nil {
		other.AllBody = r.AllBody
	}
	return REST{
		cmp.Or(other.Post, r.Post), cmp.Or(other.Get, r.Get), cmp.Or(other.Put, r.Put), cmp.Or(other.Remove, r.Remove),
		cmp.Or(other.All, r.All), cmp.Or(other.Matching, r.Matching), cmp.Or(other.Wrap, r.Wrap), cmp.Or(other.Unwrap, r.Unwrap), other.AllBody,
	}
}

// Create implements API.
func (r REST) Create(ctx context.Context, call *Call) (Doc, error) { return r.write(ctx, call, r.Post) }

// Update implements API. It states the whole object, so it may be sent twice.
func (r REST) Update(ctx context.Context, call *Call) (Doc, error) {
	if r.Put == "" {
		return nil, nil
	}
	doc, err := r.write(ctx, call.Repeatable(), r.Put)
	if errors.Is(err, client.ErrForeign) && call.showsUpdate(ctx) {
		return nil, nil
	}
	return doc, err
}

// showsUpdate reports whether a read proves an update, for a route that itself answers with a mere notice.
func (c *Call) showsUpdate(ctx context.Context) bool {
	for path, f := range c.resource.Declared().Paths() {
		if name, _, _ := strings.Cut(path, "."); f.Has(IsUnreturned|IsMasked|IsWriteOnly) && c.Changed(name) {
			return false
		}
	}
	doc, err := c.resource.API.Read(ctx, c.Repeatable())
	if err != nil {
		return false
	}
	values, err := c.resource.Decode(doc, c.Attrs)
	fields := c.resource.Declared()
	return err == nil && fields.agree(c.Attrs, values) && !fields.agree(c.Prior, values)
}

func (r REST) write(ctx context.Context, call *Call, route string) (Doc, error) {
	body := call.Body
	if r.Wrap != "" {
		body = Doc{}
		tree.Put(body, r.Wrap, call.Body)
	}
	payload, err := call.value(ctx, route, body, !call.resource.Reread)
	if id := tree.Text(payload, ""); id != "" && payload != true && payload != false && call.resource.ServerID != "" {
		doc := Doc{}
		tree.Put(doc, call.resource.ServerID, id)
		return doc, err
	}
	return r.Unwrapped(tree.Object(payload)), err
}

// Read implements API.
func (r REST) Read(ctx context.Context, call *Call) (Doc, error) {
	if r.Get == "" {
		return call.FindByID(ctx)
	}
	doc, err := call.Fetch(ctx, r.Get, nil)
	return r.Unwrapped(doc), err
}

// Delete implements API.
func (r REST) Delete(ctx context.Context, call *Call) error {
	if r.Remove == "" {
		return nil
	}
	deleted, err := call.Value(ctx, r.Remove, nil)
	if deleted == false {
		return &client.Error{Status: 200, Message: "Harness did not delete it"}
	}
	return err
}

// List implements API.
func (r REST) List(ctx context.Context, call *Call) ([]Doc, error) { return r.list(ctx, call, r.All) }

// Search implements API.
func (r REST) Search(ctx context.Context, call *Call) ([]Doc, error) {
	return r.list(ctx, call, r.Matching)
}

func (r REST) list(ctx context.Context, call *Call, route string) ([]Doc, error) {
	if route == "" {
		return nil, errors.ErrUnsupported
	}
	docs, err := call.All(ctx, route, r.AllBody)
	for i, doc := range docs {
		docs[i] = r.Unwrapped(doc)
	}
	return docs, err
}

// Unwrapped takes the document out of a reply, with what stood beside it, such as its creation time.
func (r REST) Unwrapped(reply Doc) Doc {
	path := r.Wrap
	if r.Unwrap != "" {
		path = r.Unwrap
	}
	inner, isWrapped := tree.At(reply, path).(Doc)
	if !isWrapped || path == "" {
		return reply
	}
	doc := maps.Clone(reply)
	delete(doc, path)
	doc[envelopeKeys] = tree.List(slices.DeleteFunc(slices.Sorted(maps.Keys(doc)), func(key string) bool { return inner[key] != nil }))
	maps.Copy(doc, inner)
	return doc
}

// LookFirst guards an API whose create would overwrite an object that is already there.
type LookFirst struct{ API }

// Create implements API.
func (l LookFirst) Create(ctx context.Context, call *Call) (Doc, error) {
	_, err := call.Peek(ctx)
	if err == nil {
		return nil, fmt.Errorf("it already exists. %s", call.duplicateAdvice(ctx))
	}
	if !errors.Is(err, ErrNotFound) {
		return nil, MessageOnly(err)
	}
	return l.API.Create(ctx, call)
}
