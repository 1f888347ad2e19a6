package kit

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"strconv"
	"strings"
)

// Collection declares a regular resource. Only Family, Kind and the routes are needed. Fields are named by dotted paths.
type Collection struct {
	Family Family
	Kind   string // in snake_case; users see it as Object.Kind

	Path   string // gives POST and GET Path, and GET, PUT and DELETE Path/{id}
	Routes Routes // the routes that differ from those

	Wrapper string                             // the field that holds the object, in requests and replies
	IDField string                             // the field that holds the ID; "identifier" if empty
	IDParam string                             // the path wildcard or query parameter with the ID; "id" if empty
	NewID   func(s *Store, kind string) string // UID, UUID or Serial, where the server makes an ID that is not given

	OrgField, ProjectField string // the fields that hold the scope, if the body has it
	AccountWide            bool   // the request's organization and project are ignored

	// Parent must exist in the same scope, and its deletion deletes this object. IDs are unique within it.
	Parent      *Collection
	ParentParam string // the path wildcard, query parameter or field with the parent's ID

	Required []string
	Defaults Doc      // by path, for the fields that a write leaves out
	Hidden   []string // stored, but never returned

	Decode  func(c *Call) (Doc, error)          // reads a body that is not plain JSON; Wrapper is not applied to it
	Prepare func(c *Call, r, old *Record) error // checks and completes r before it is stored; old is nil on create
	Reply   func(c *Call, r *Record) any        // shapes a reply from a copy without Hidden fields; Wrapper is not applied to it
	Filter  func(c *Call, r *Record) bool       // narrows a list
}

// Routes holds patterns for Family.Handle. An empty one follows Collection.Path, and "-" means that there is none.
// An update by PATCH keeps the top-level fields that it leaves out.
type Routes struct{ Create, Read, Update, Delete, List string }

// Serve registers the collection's routes.
func (col *Collection) Serve() {
	serve := func(pattern, method, suffix string, handler Handler) {
		if pattern == "" && col.Path != "" {
			pattern = method + " " + col.Path + suffix
		}
		if pattern != "" && pattern != "-" {
			col.Family.Handle(pattern, handler)
		}
	}
	item := "/{" + col.idParam() + "}"
	serve(col.Routes.Create, "POST", "", col.Create)
	serve(col.Routes.List, "GET", "", col.List)
	serve(col.Routes.Read, "GET", item, col.Read)
	serve(col.Routes.Update, "PUT", item, col.Update)
	serve(col.Routes.Delete, "DELETE", item, col.Delete)
}

// Create is the handler that makes an object.
func (col *Collection) Create(c *Call) (any, error) {
	c.Status = c.Family.Created
	return col.write(c, col.Insert)
}

// Update is the handler that replaces an object.
func (col *Collection) Update(c *Call) (any, error) { return col.write(c, col.Replace) }

// Read is the handler that returns an object.
func (col *Collection) Read(c *Call) (any, error) {
	r, err := col.Find(c)
	if err != nil {
		return nil, err
	}
	return col.Render(c, r), nil
}

// Delete is the handler that removes an object.
func (col *Collection) Delete(c *Call) (any, error) {
	if _, err := col.Remove(c); err != nil {
		return nil, err
	}
	if c.Family.Deleted == nil {
		c.Status = http.StatusNoContent
		return NoBody, nil
	}
	return c.Family.Deleted, nil
}

// DeleteAndReturn is the handler that removes an object and replies with it.
func (col *Collection) DeleteAndReturn(c *Call) (any, error) {
	r, err := col.Remove(c)
	if err != nil {
		return nil, err
	}
	return col.Render(c, r), nil
}

// List is the handler that returns a page of the objects in the request's scope and, if it names one, parent.
func (col *Collection) List(c *Call) (any, error) {
	key := col.Key(c)
	return c.Page(c.Store.Select(col.Kind, func(r *Record) bool {
		return r.Scope == key.Scope && (key.Parent == "" || r.Parent == key.Parent) && (col.Filter == nil || col.Filter(c, r))
	}), col.Render)
}

// Unpaged renders all the objects in the request's scope that match. A nil match takes every one.
func (col *Collection) Unpaged(c *Call, match func(*Record) bool) []any {
	items := []any{}
	for _, r := range c.Store.List(col.Kind, col.Key(c).Scope) {
		if match == nil || match(r) {
			items = append(items, col.Render(c, r))
		}
	}
	return items
}

// Key names the object that the request's path and query point at.
func (col *Collection) Key(c *Call) Key {
	key := Key{Kind: col.Kind, Scope: c.Scope, Parent: c.Param(col.ParentParam), ID: c.Param(col.idParam())}
	if col.AccountWide {
		key.Scope = Scope{Account: c.Scope.Account}
	}
	return key
}

// Find returns a copy of the object that the request points at.
func (col *Collection) Find(c *Call) (*Record, error) { return c.Find(col.Key(c)) }

// Remove deletes the object that the request points at, and returns it.
func (col *Collection) Remove(c *Call) (*Record, error) {
	r, err := col.Find(c)
	if err != nil {
		return nil, err
	}
	if r.BuiltIn {
		return nil, Invalid("%s [%s] is managed by Harness and cannot be deleted", r.Kind, r.ID)
	}
	if err := c.checkUnused(r); err != nil {
		return nil, err
	}
	c.Store.Delete(r.Key)
	return r, nil
}

// Insert checks a document and stores it as a new object.
func (col *Collection) Insert(c *Call, doc Doc) (*Record, error) {
	key, err := col.locate(c, doc)
	if err != nil {
		return nil, err
	}
	if err := c.CheckScope(key.Scope); err != nil {
		return nil, err
	}
	r := &Record{Key: key, Data: doc}
	if col.Parent != nil {
		parent, err := c.Find(key.Key(col.Parent.Kind, key.Parent))
		if err != nil {
			return nil, err
		}
		r.Owner = &parent.Key
	}
	if r.ID == "" && col.NewID != nil {
		r.ID = col.NewID(c.Store, col.Kind)
	}
	if c.Store.Has(r.Key) {
		return nil, Duplicate("%s with identifier [%s] already exists", r.Kind, r.ID)
	}
	return r, col.save(c, r, nil)
}

// Replace checks a document and stores it in place of an existing object.
func (col *Collection) Replace(c *Call, doc Doc) (*Record, error) {
	key, err := col.locate(c, doc)
	if err != nil {
		return nil, err
	}
	old, err := c.Find(key)
	if err != nil {
		return nil, err
	}
	if old.BuiltIn {
		return nil, Invalid("%s [%s] is managed by Harness and cannot be updated", old.Kind, old.ID)
	}
	if version := c.Request.Header.Get("If-Match"); version != "" && version != strconv.Itoa(old.Version) {
		return nil, Fail(http.StatusBadRequest, "OPTIMISTIC_LOCKING_EXCEPTION", "%s [%s] has changed", old.Kind, old.ID)
	}
	r := old.Clone()
	if c.Request.Method != http.MethodPatch {
		clear(r.Data)
	}
	maps.Copy(r.Data, doc)
	return r, col.save(c, r, old)
}

// Render returns the object as replies show it.
func (col *Collection) Render(c *Call, r *Record) any {
	r = r.Clone()
	for _, path := range col.Hidden {
		Unset(r.Data, path)
	}
	switch {
	case col.Reply != nil:
		return col.Reply(c, r)
	case col.Wrapper != "":
		return Doc{col.Wrapper: r.Data, "createdAt": r.CreatedAt, "lastModifiedAt": r.UpdatedAt}
	}
	return r.Data
}

// Document returns the object that the request's body holds.
func (col *Collection) Document(c *Call) (Doc, error) {
	if col.Decode != nil {
		return col.Decode(c)
	}
	doc, err := c.JSON()
	if err != nil || col.Wrapper == "" {
		return doc, err
	}
	if doc = Child(doc, col.Wrapper); doc == nil {
		return nil, Invalid("%s must be an object", col.Wrapper)
	}
	return doc, nil
}

func (col *Collection) write(c *Call, store func(*Call, Doc) (*Record, error)) (any, error) {
	doc, err := col.Document(c)
	if err != nil {
		return nil, err
	}
	r, err := store(c, doc)
	if err != nil {
		return nil, err
	}
	return col.Render(c, r), nil
}

// locate joins what the URL and the body say of an object's key. They must not differ.
func (col *Collection) locate(c *Call, doc Doc) (Key, error) {
	key := col.Key(c)
	for _, part := range []struct {
		field string
		value *string
	}{{col.idField(), &key.ID}, {col.OrgField, &key.Org}, {col.ProjectField, &key.Project}, {col.ParentParam, &key.Parent}} {
		inBody := Text(doc, part.field)
		if inBody == "" || inBody == "0" && col.NewID != nil { // generated clients send 0 for no numeric ID
			continue
		}
		if *part.value != "" && *part.value != inBody {
			return key, Invalid("%s is [%s] in the body but [%s] in the URL", part.field, inBody, *part.value)
		}
		*part.value = inBody
	}
	return key, nil
}

func (col *Collection) save(c *Call, r, old *Record) error {
	for field, value := range map[string]string{col.idField(): r.ID, col.OrgField: r.Org, col.ProjectField: r.Project} {
		if field != "" && value != "" && Text(r.Data, field) != value {
			Set(r.Data, field, value)
			if field == col.idField() && col.NewID != nil && value[0] != '0' && strings.Trim(value, "0123456789") == "" {
				Set(r.Data, field, json.Number(value))
			}
		}
	}
	for path, value := range col.Defaults {
		SetDefault(r.Data, path, cloneValue(value))
	}
	if err := Require(r.Data, append([]string{col.idField()}, col.Required...)...); err != nil {
		return err
	}
	if err := c.checkReferences(r); err != nil {
		return err
	}
	if col.Prepare != nil {
		if err := col.Prepare(c, r, old); err != nil {
			return err
		}
	}
	c.Store.Put(r)
	return nil
}

func (col *Collection) idField() string { return cmp.Or(col.IDField, "identifier") }
func (col *Collection) idParam() string { return cmp.Or(col.IDParam, "id") }
