package engine

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// List returns the document of each object in a scope and under parents, which attribute values give.
// It is errors.ErrUnsupported where no route lists them.
func (r *Resource) List(ctx context.Context, session *Session, where Doc) ([]Doc, error) {
	return r.API.List(ctx, &Call{Session: session, Attrs: tree.Clone(where), resource: r, family: r.Family, repeatable: true})
}

// candidates returns the objects among which the call's own is, if it exists.
func (c *Call) candidates(ctx context.Context) ([]Doc, error) {
	if docs, err := c.resource.API.Search(ctx, c); !errors.Is(err, errors.ErrUnsupported) {
		return docs, err
	}
	return c.resource.API.List(ctx, c)
}

// FindByID seeks the call's object among those that the API's Search or List gives.
func (c *Call) FindByID(ctx context.Context) (Doc, error) {
	docs, err := c.candidates(ctx)
	if err != nil {
		return nil, err
	}
	for _, doc := range docs {
		if values, err := c.resource.Decode(doc, c.Attrs); err == nil && c.idOf(doc, values) == c.ID {
			return doc, nil
		}
	}
	return nil, ErrNotFound
}

// FindBy returns the one listed object whose attributes of these names equal the call's, and makes it the call's object.
func (c *Call) FindBy(ctx context.Context, names ...string) (Doc, error) {
	docs, err := c.candidates(ctx)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, fmt.Errorf("it cannot be found by %s alone: give its identifier", quoteAll("", names))
	} else if err != nil {
		return nil, err
	}
	var ids []string
	var found, foundValues Doc
	for _, doc := range docs {
		values, err := c.resource.Decode(doc, c.Attrs)
		// A list may add objects of other types, and from other scopes.
		differs := func(name string) bool { return tree.Text(values, name) != c.Text(name) }
		if !errors.Is(err, errOtherType) && !slices.ContainsFunc(append([]string{"org_id", "project_id"}, names...), differs) {
			ids, found, foundValues = append(ids, c.idOf(doc, values)), doc, values
		}
	}
	if len(ids) == 0 {
		return nil, ErrNotFound
	} else if len(ids) > 1 {
		return nil, fmt.Errorf("%d have that name (%s): give the identifier of one", len(ids), strings.Join(ids, ", "))
	}
	c.ID = ids[0]
	for _, name := range c.resource.addressing() {
		c.Attrs[name] = foundValues[name]
	}
	return found, nil
}
