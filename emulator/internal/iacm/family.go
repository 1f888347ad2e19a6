package iacm

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var family = func() kit.Family {
	f := kit.Goa.WithPaging(kit.GoaPaging.Named("page", "limit"))
	f.NeedsAccount, f.Paging.First, f.Paging.Size = true, 1, 30
	return f
}()

// answering200 is the family of the creates that do not answer 201.
var answering200 = func() kit.Family { f := family; f.Created = 0; return f }()

const inProject = "/iacm/api/orgs/{org}/projects/{project}"

// stamped adds what most replies say of an object's place and age.
func stamped(_ *kit.Call, r *kit.Record) any {
	maps.Copy(r.Data, kit.Doc{"account": r.Account, "org": r.Org, "project": r.Project, "created": r.CreatedAt, "updated": r.UpdatedAt})
	return r.Data
}

// replying gives a write another reply than the object.
func replying(status int, reply any, handler kit.Handler) kit.Handler {
	return func(c *kit.Call) (any, error) {
		_, err := handler(c)
		c.Status = status
		return reply, err
	}
}

func silently(handler kit.Handler) kit.Handler {
	return replying(http.StatusNoContent, kit.NoBody, handler)
}

// editing is the handler that changes a part of an object. A request with no body gives an empty document.
func editing(col *kit.Collection, edit func(c *kit.Call, object, body kit.Doc) error) kit.Handler {
	return silently(func(c *kit.Call) (any, error) {
		r, err := col.Find(c)
		body := kit.Doc{}
		if err == nil && len(c.Body) > 0 {
			body, err = c.JSON()
		}
		if err == nil {
			err = edit(c, r.Data, body)
		}
		if err == nil {
			c.Store.Put(r)
		}
		return nil, err
	})
}

// unpaged is the handler of a list that comes whole.
func unpaged(col *kit.Collection, match func(c *kit.Call, r *kit.Record) bool) kit.Handler {
	return func(c *kit.Call) (any, error) {
		items := []any{}
		for _, r := range c.Store.List(col.Kind, c.Scope) {
			if match(c, r) {
				items = append(items, col.Render(c, r))
			}
		}
		return items, c.CheckScope(c.Scope)
	}
}

// unique is a Prepare that refuses a second object with the same values in these fields.
func unique(fields ...string) func(c *kit.Call, r, old *kit.Record) error {
	return func(c *kit.Call, r, _ *kit.Record) error {
		for _, other := range c.Store.List(r.Kind, r.Scope) {
			differs := func(field string) bool { return kit.Text(other.Data, field) != kit.Text(r.Data, field) }
			if other.ID != r.ID && !slices.ContainsFunc(fields, differs) {
				return kit.Duplicate("%s with this %s already exists", r.Kind, strings.Join(fields, " and "))
			}
		}
		return nil
	}
}

func objects(doc kit.Doc, path string) (found []kit.Doc) {
	for _, item := range kit.Items(doc, path) {
		if object, ok := item.(kit.Doc); ok {
			found = append(found, object)
		}
	}
	return found
}

func pick(doc kit.Doc, fields ...string) kit.Doc {
	picked := kit.Doc{}
	for _, field := range fields {
		if doc[field] != nil {
			picked[field] = doc[field]
		}
	}
	return picked
}
