package firstgen

import (
	"maps"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// table holds the objects of one kind that GraphQL serves.
type table struct {
	kind    string
	missing string // the error's text, which is the only sign of absence
	unique  string // the key whose value no two share
	// complete, if set, adds to a reply what is not stored.
	complete func(c *kit.Call, doc kit.Doc)
}

func (t table) key(c *kit.Call, id string) kit.Key { return c.Scope.Key(t.kind, id) }

func (t table) get(c *kit.Call, id string) (*kit.Record, error) {
	if r := c.Store.Get(t.key(c, id)); r != nil {
		return r, nil
	}
	return nil, kit.NotFound("%s", t.missing)
}

func (t table) where(c *kit.Call, key, value string) (*kit.Record, error) {
	for _, r := range c.Store.List(t.kind, c.Scope) {
		if kit.Text(r.Data, key) == value {
			return r.Clone(), nil
		}
	}
	return nil, kit.NotFound("%s", t.missing)
}

func (t table) render(c *kit.Call, r *kit.Record) kit.Doc {
	doc := kit.Clone(r.Data)
	doc["id"], doc["createdAt"] = r.ID, r.CreatedAt
	if t.complete != nil {
		t.complete(c, doc)
	}
	return doc
}

func (t table) all(c *kit.Call) []kit.Doc {
	var docs []kit.Doc
	for _, r := range c.Store.List(t.kind, c.Scope) {
		docs = append(docs, t.render(c, r))
	}
	return docs
}

// byID serves a field whose argument is an object's ID.
func (t table) byID(argument string) resolver {
	return func(c *kit.Call) (kit.Doc, error) {
		r, err := t.get(c, kit.Text(c.Args, argument))
		if err != nil {
			return nil, err
		}
		return t.render(c, r), nil
	}
}

// byUnique serves a field whose argument is an object's unique value.
func (t table) byUnique(c *kit.Call) (kit.Doc, error) {
	r, err := t.where(c, t.unique, kit.Text(c.Args, t.unique))
	if err != nil {
		return nil, err
	}
	return t.render(c, r), nil
}

func (t table) list(c *kit.Call) (kit.Doc, error) { return connection(t.all(c), c.Args), nil }

// create stores a new object, and returns a payload that holds it under a key.
func (t table) create(c *kit.Call, payloadKey string, data kit.Doc) (kit.Doc, error) {
	return t.save(c, payloadKey, &kit.Record{Key: t.key(c, ""), Data: kit.Doc{}}, data)
}

// update changes the keys that it is given. Null clears one.
func (t table) update(c *kit.Call, payloadKey, id string, changes kit.Doc) (kit.Doc, error) {
	r, err := t.get(c, id)
	if err != nil {
		return nil, err
	}
	return t.save(c, payloadKey, r, changes)
}

func (t table) save(c *kit.Call, payloadKey string, r *kit.Record, changes kit.Doc) (kit.Doc, error) {
	maps.Copy(r.Data, changes)
	maps.DeleteFunc(r.Data, func(key string, value any) bool { return value == nil || key == "clientMutationId" })
	if err := kit.Require(r.Data, "name", t.unique); err != nil {
		return nil, err
	}
	if c.Store.Conflicting(r, t.unique) != nil {
		return nil, kit.Duplicate("One with the %s %s already exists", t.unique, kit.Text(r.Data, t.unique))
	}
	if r.ID == "" {
		r.ID = kit.UID(c.Store, t.kind)
	}
	c.Store.Put(r)
	return kit.Doc{payloadKey: t.render(c, r)}, nil
}

// remove serves a mutation whose input holds an object's ID.
func (t table) remove(idKey string) func(*kit.Call, kit.Doc) (kit.Doc, error) {
	return func(c *kit.Call, input kit.Doc) (kit.Doc, error) {
		if !c.Store.Delete(t.key(c, kit.Text(input, idKey))) {
			return nil, kit.NotFound("%s", t.missing)
		}
		return kit.Doc{}, nil
	}
}

// popText removes a key from an input, and returns its text.
func popText(input kit.Doc, key string) string {
	defer delete(input, key)
	return kit.Text(input, key)
}
