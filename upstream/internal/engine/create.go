package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// create makes the object exactly once. When a reply is lost it looks before it sends again,
// and takes what it finds only if this call made it.
func (c *Call) create(ctx context.Context) (Doc, error) {
	r := c.resource
	c.ID = c.idOf(nil, c.Attrs)
	flight, retrier := client.Flight{Began: time.Now()}, c.Client.NewRetrier()
	for everLost := false; ; everLost = true {
		blanks := client.Blanks{Creating: !r.Family.BlankCreates}
		doc, err := r.API.Create(blanks.Watch(ctx), c)
		flight.Ended = time.Now()
		if err == nil && r.Family.BlankCreates && blanks.Seen.Load() {
			err = c.checkBlankCreate(ctx, flight)
		}
		if err == nil {
			if created, precision := r.creationTime(doc); !created.IsZero() {
				c.Client.Clock.NoteCreation(created, precision, flight.Began)
			}
			err = c.track(doc)
		}
		if err == nil || *c.created != "" {
			return doc, err
		}
		lost := errors.Is(err, client.ErrUnanswered)
		if !lost && !everLost {
			return nil, c.explainDuplicate(ctx, err)
		}
		// The wait comes before the look, so that a write still under way, or a read that lags, can catch up.
		exhausted := retrier.After(ctx, err)
		doc, lookErr := c.findCreated(ctx, flight)
		if resumer, ok := r.API.(Resumer); ok && lookErr == nil {
			doc, lookErr = resumer.Resume(ctx, c, doc)
		}
		switch {
		case lookErr == nil:
			return doc, c.track(doc)
		case *c.created != "":
			return nil, lookErr
		case !errors.Is(lookErr, ErrNotFound) && ctx.Err() != nil:
			return nil, fmt.Errorf("%w. %s", cmp.Or(exhausted, err), c.importAdvice(mayExist))
		case !errors.Is(lookErr, ErrNotFound):
			return nil, fmt.Errorf("%s; then %w. %s", strings.TrimSuffix(err.Error(), "."), lookErr, c.importAdvice(mayExist))
		case !lost:
			return nil, c.explainDuplicate(ctx, err)
		case exhausted != nil:
			return nil, exhausted
		}
	}
}

// checkBlankCreate makes sure that a reply which anyone could have sent did not hide a duplicate's refusal, or a lost request.
func (c *Call) checkBlankCreate(ctx context.Context, flight client.Flight) error {
	doc, err := c.read(ctx)
	if err != nil {
		return fmt.Errorf("%w: it is empty, and a read did not bear it out: %s", client.ErrUnanswered, err.Error())
	}
	// This is the path of every such create, so no small error of a clock may fail it.
	if created := c.CreationTime(doc); !created.IsZero() && c.Client.Clock.Earliest(flight.Began).Sub(created) > time.Minute {
		return fmt.Errorf("%w: it is empty", client.ErrUnanswered)
	}
	return nil
}

const mayExist = "It may have been created. If so, to manage it"

// track takes the new object's ID, and what else only the server could know, from the reply to its create.
func (c *Call) track(doc Doc) error {
	c.absorb(doc)
	id := cmp.Or(*c.created, c.idOf(doc, c.Attrs))
	if id == "" {
		return fmt.Errorf("%w: it holds no ID", client.ErrUnanswered)
	}
	c.Created(id)
	return nil
}

// absorb keeps the outputs of a write's reply, some of which no read repeats.
func (c *Call) absorb(doc Doc) {
	values, _ := c.resource.Decode(doc, c.Attrs)
	for _, f := range c.resource.Declared().Attributes() {
		unset := f.Has(IsComputed) && tree.IsZero(c.Attrs[f.Name])
		if (unset || f.Has(IsOutput)) && !tree.IsZero(values[f.Name]) {
			c.Attrs[f.Name] = values[f.Name]
		}
	}
}

// idOf returns the ID of the object with this document and these values, or "" if they do not give it.
func (c *Call) idOf(doc, values Doc) string {
	var serverID string
	if c.resource.ServerID != "" {
		serverID = tree.Text(doc, c.resource.ServerID)
	}
	id, _ := pattern.Expand(c.resource.ID, placeholders(c.Account(), serverID, values))
	return id
}

// findCreated returns the object that an unanswered create made, ErrNotFound if it made none, or why that cannot be told.
func (c *Call) findCreated(ctx context.Context, flight client.Flight) (Doc, error) {
	look := c.Repeatable()
	if c.ID != "" {
		doc, err := c.resource.API.Read(ctx, look)
		if err != nil {
			return nil, fmt.Errorf("looking for it failed: %w", err)
		}
		return doc, c.claim(ctx, doc, flight, func() { _, _ = c.resource.API.Read(ctx, look) })
	}
	docs, err := look.candidates(ctx)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, errors.New("the API offered no way to look for it")
	} else if err != nil {
		return nil, fmt.Errorf("looking for it failed: %w", err)
	}
	var candidates []Doc
	var doubt error
	for _, doc := range docs {
		err := c.claim(ctx, doc, flight, func() { _, _ = look.candidates(ctx) })
		if err == nil || errors.Is(err, errUndated) || errors.Is(err, errClocks) {
			candidates, doubt = append(candidates, doc), err
		}
	}
	switch len(candidates) {
	case 0:
		return nil, ErrNotFound
	case 1:
		if doubt != nil {
			values, _ := c.resource.Decode(candidates[0], c.Attrs)
			c.ID = c.idOf(candidates[0], values)
			return nil, doubt
		}
		return candidates[0], nil
	}
	return nil, fmt.Errorf("%d objects like it were found", len(candidates))
}

var (
	errUndated = errors.New("one like it was found, but Harness does not say when it was created")
	errClocks  = errors.New("one like it was found, but the clocks of Harness, a proxy and this machine leave open whether it is older than the request")
)

// claim returns nil if a document holds what this call sent, and was created while the request was under way.
// It may call lookAgain, to read Harness's clock more closely.
func (c *Call) claim(ctx context.Context, doc Doc, flight client.Flight, lookAgain func()) error {
	values, err := c.resource.Decode(doc, c.Attrs)
	for _, name := range c.resource.SetAfterCreate {
		values[name] = c.Attrs[name]
	}
	if err != nil || !c.resource.Declared().agree(c.Attrs, values) {
		return errors.New("one with other content was found")
	}
	created, precision := c.resource.creationTime(doc)
	if created.IsZero() {
		return errUndated
	}
	switch c.Client.Clock.Place(ctx, created, precision, flight, lookAgain) {
	case client.During:
		return nil
	case client.Before:
		return errors.New("one that is older than the request was found")
	default:
		return errClocks
	}
}

// Remake is the Resume of a credential that only the lost reply held: it deletes what was found, to have it made anew.
// A delete cannot be undone, so the word of a Date header that disagrees with our clock is not enough.
func (c *Call) Remake(ctx context.Context) error {
	if !c.Client.Clock.Corroborated() {
		return errClocks
	}
	return cmp.Or(c.delete(ctx), ErrNotFound)
}

// CreationTime returns when, by Harness's clock, a document says that its object was created.
func (c *Call) CreationTime(doc Doc) time.Time {
	created, _ := c.resource.creationTime(doc)
	return created
}

// creationTime reads Unix seconds, Unix milliseconds or RFC 3339.
func (r *Resource) creationTime(doc Doc) (created time.Time, precision time.Duration) {
	text := cmp.Or(tree.Text(doc, r.CreatedAt), tree.Text(doc, "createdAt"), tree.Text(doc, "created_at"), tree.Text(doc, "created"))
	const firstMilliseconds = 1e11 // 1973 in milliseconds, and far in the future in seconds
	switch number, _ := strconv.ParseInt(text, 10, 64); {
	case number >= firstMilliseconds:
		return time.UnixMilli(number), time.Millisecond
	case number > 0:
		return time.Unix(number, 0), time.Second
	}
	if created, _ = time.Parse(time.RFC3339, text); !strings.Contains(text, ".") {
		return created, time.Second
	}
	return created, time.Millisecond
}
