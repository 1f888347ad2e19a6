package engine

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// Session is a configured provider.
type Session struct {
	Client *client.Client
	locks  sync.Map
	memo   sync.Map
}

// Call is one operation on one object.
type Call struct {
	*Session
	ID    string // empty during a create whose ID the server makes
	Attrs Doc    // the wanted values in a write, and otherwise the state's; what replies lack is taken from here
	Prior Doc    // the state's values; in an update, corrected by what Harness holds
	Body  Doc    // Attrs as a document, in a write
	// Present is the document that an update has read to start from.
	Present Doc

	config      Doc
	ignored     map[string]bool
	beforeStore func(values Doc)
	resource    *Resource
	family      *client.Family
	created     *string
	repeatable  bool
}

// Created records the new object's ID. A create that takes several requests calls it after the first,
// so that the object is tracked whatever happens next.
func (c *Call) Created(id string) { c.ID, *c.created = id, id }

// Account returns the provider's account ID.
func (c *Call) Account() string { return c.Client.Settings.AccountID }

// Text returns the attribute at a dotted path as text.
func (c *Call) Text(path string) string { return tree.Text(c.Attrs, path) }

// Flag reports whether the attribute at a dotted path is true.
func (c *Call) Flag(path string) bool { return tree.Flag(c.Attrs, path) }

// Written returns, in a write, what the user wrote for an attribute, with nothing filled in at any depth.
func (c *Call) Written(name string) any { return c.config[name] }

// Given reports whether, in a write, the user set the attribute. Attrs also holds defaults, and the state's computed values.
func (c *Call) Given(name string) bool {
	return c.config[name] == false || !tree.IsZero(c.config[name])
}

// Ignores reports whether, in an update, the program ignores changes to the attribute. It then does not count as Given.
func (c *Call) Ignores(name string) bool { return c.ignored[name] }

// Changed reports whether an update changes the attribute.
func (c *Call) Changed(name string) bool {
	f := c.resource.Declared().Attributes().named(name)
	before, after := c.Prior[name], c.Attrs[name]
	same := tree.IsZero(before) && tree.IsZero(after) || f.agrees(after, before)
	return !(Fields{f}.agree(Doc{name: after}, Doc{name: before})) || f.Has(IsUnreturned) && !same
}

// Before returns the document of the state that an update starts from.
func (c *Call) Before() (Doc, error) { return c.resource.Encode(c.Account(), c.Prior) }

// With returns a copy of the call in which routes can use one more placeholder.
func (c Call) With(name string, value any) *Call {
	c.Attrs = maps.Clone(c.Attrs)
	c.Attrs[name] = value
	return &c
}

// In returns a copy of the call that follows another family's conventions.
func (c Call) In(family *client.Family) *Call {
	c.family = family
	return &c
}

// Repeatable returns a copy of the call whose POSTs and PATCHes may be sent twice. In reads and deletes, all may.
func (c Call) Repeatable() *Call {
	c.repeatable = true
	return &c
}

// Peek reads the object in the course of a write.
func (c Call) Peek(ctx context.Context) (Doc, error) {
	c.repeatable = true
	return c.resource.API.Read(ctx, &c)
}

// Request builds the request for a route such as "GET /things[/{org_id}]/{id}?{scope}&force={force_delete}".
// A placeholder is an attribute's dotted path, {id} or {account}; {name|text} has a fallback, and {name...} may
// hold slashes. Values are escaped. A query parameter that is unset is left out, and a list repeats it.
// {scope} stands for the family's organization and project parameters. The family adds the account.
func (c *Call) Request(route string, body any) (client.Request, error) {
	method, target, _ := strings.Cut(route, " ")
	pathPattern, queryPattern, _ := strings.Cut(target, "?")
	value := placeholders(c.Account(), c.ID, c.Attrs)
	var dotted error
	path, err := pattern.Expand(pathPattern, func(name string) string {
		segments := []string{value(name)}
		if strings.HasSuffix(name, "...") {
			segments = strings.Split(segments[0], "/")
		}
		for i, segment := range segments {
			if segments[i] = url.PathEscape(segment); segment == "." || segment == ".." {
				dotted = fmt.Errorf("`%s` cannot be %q, which a server would read as another path", name, segment)
			}
		}
		return strings.Join(segments, "/")
	})
	query := url.Values{}
	queryPattern = strings.ReplaceAll(queryPattern, "{scope}", c.family.Org+"={org_id}&"+c.family.Project+"={project_id}")
	for parameter := range strings.SplitSeq(queryPattern, "&") {
		key, template, _ := strings.Cut(parameter, "=")
		if items := tree.Texts(c.Attrs, strings.Trim(template, "{}")); len(items) > 0 && strings.HasPrefix(template, "{") {
			query[key] = items
		} else if text, _ := pattern.Expand(template, value); text != "" {
			query.Add(key, text)
		}
	}
	if doc, isDoc := body.(Doc); isDoc && doc == nil {
		body = nil
	}
	return client.Request{
		Family: c.family, Method: method, Path: path, Query: query, Body: body,
		Repeatable: c.repeatable, MayBeEmpty: method != http.MethodGet,
	}, errors.Join(err, dotted)
}

// Value sends a request, and returns what the family's envelope holds.
func (c *Call) Value(ctx context.Context, route string, body any) (any, error) {
	return c.value(ctx, route, body, false)
}

func (c *Call) value(ctx context.Context, route string, body any, needsPayload bool) (any, error) {
	request, err := c.Request(route, body)
	if err != nil {
		return nil, err
	}
	request.MayBeEmpty = request.MayBeEmpty && !needsPayload
	reply, err := c.Client.Do(ctx, request)
	if err != nil {
		return nil, err
	}
	return reply.Payload, nil
}

// Send is Value for a reply that is an object, or that does not matter.
func (c *Call) Send(ctx context.Context, route string, body any) (Doc, error) {
	payload, err := c.Value(ctx, route, body)
	return tree.Object(payload), err
}

// Fetch is Send for a reply that must hold an object, whatever the method.
func (c *Call) Fetch(ctx context.Context, route string, body any) (Doc, error) {
	payload, err := c.value(ctx, route, body, true)
	return tree.Object(payload), err
}

// All reads every page of a list.
func (c *Call) All(ctx context.Context, route string, body any) ([]Doc, error) {
	request, err := c.Request(route, body)
	if err != nil {
		return nil, err
	}
	request.MayBeEmpty = false
	return c.Client.All(ctx, request)
}

// GraphQL sends a query or mutation that has one top field, and returns that field's value.
// The family's Envelope is "data". A query that gives null is ErrNotFound.
func (c Call) GraphQL(ctx context.Context, route, query string, variables Doc) (any, error) {
	isQuery := !strings.HasPrefix(strings.TrimSpace(query), "mutation")
	c.repeatable = c.repeatable || isQuery
	data, err := c.Fetch(ctx, route, Doc{"query": query, "variables": variables})
	for _, value := range data {
		if value == nil && isQuery {
			return nil, ErrNotFound
		}
		return value, nil
	}
	return nil, err
}

// Poll asks, ever less often, until done reports true or fails, or the operation's time is up.
func (c *Call) Poll(ctx context.Context, what string, done func() (bool, error)) error {
	for retrier := c.Client.NewRetrier(); ; {
		if finished, err := done(); err != nil && ctx.Err() != nil {
			return fmt.Errorf("waiting for %s: %w", what, err)
		} else if finished || err != nil {
			return err
		}
		c.Client.Progress(ctx, "waiting for "+what)
		if err := retrier.Pause(ctx); err != nil {
			return fmt.Errorf("waiting for %s: %w", what, err)
		}
	}
}

// Lock makes the provider's operations that name the same key take turns.
func (s *Session) Lock(ctx context.Context, key string) (unlock func(), err error) {
	stored, _ := s.locks.LoadOrStore(key, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Once returns what find gave for this key earlier in the provider's life. Only one caller finds at a time.
func (s *Session) Once(ctx context.Context, key string, find func() (string, error)) (string, error) {
	unlock, err := s.Lock(ctx, key)
	if err != nil {
		return "", err
	}
	defer unlock()
	if value, ok := s.memo.Load(key); ok {
		return value.(string), nil
	}
	value, err := find()
	if err == nil {
		s.memo.Store(key, value)
	}
	return value, err
}
