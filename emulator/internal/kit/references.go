package kit

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"time"
)

// A Reference is one object's use of another, which keeps that from being deleted.
type Reference struct {
	Key
	Checked bool // Harness refuses a write that holds it while there is no such object
}

// StableVersion is the ID in a reference to whichever version of a template is the stable one.
const StableVersion = "__STABLE__"

var referencesOf = map[string]func(*Record) []Reference{}

// Refers registers how the objects of a kind name others.
func Refers(kind string, find func(*Record) []Reference) { referencesOf[kind] = find }

func (r *Record) references() []Reference {
	if find := referencesOf[r.Kind]; find != nil {
		return find(r)
	}
	return nil
}

// usageLag is how long a use outlasts its user, unless it refuses a delete first. Harness clears its records of use
// through a queue (ConnectorEntityReferenceHelper).
const usageLag = time.Second

// usages maps each object to its users, and those to when they let go of it, which is zero while they have not.
type usages map[Key]map[Key]time.Time

func (u usages) set(user *Record, released time.Time) {
	for _, reference := range user.references() {
		if u[reference.Key] == nil {
			u[reference.Key] = map[Key]time.Time{}
		}
		u[reference.Key][user.Key] = released
	}
}

// Users returns the objects that Harness has on record as using one, in order.
func (s *Store) Users(key Key) []Key {
	maps.DeleteFunc(s.usages[key], func(_ Key, released time.Time) bool {
		return !released.IsZero() && s.Now().Sub(released) > usageLag
	})
	return slices.SortedFunc(maps.Keys(s.usages[key]), func(a, b Key) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
}

// aliases returns the keys by which an object can be referred to.
func (r *Record) aliases() []Key {
	if r.Data["stable_template"] != true {
		return []Key{r.Key}
	}
	stable := r.Key
	stable.ID = StableVersion
	return []Key{r.Key, stable}
}

// checkUnused refuses to delete what is in use, unless the request forces it.
func (c *Call) checkUnused(r *Record) error {
	users := 0
	for _, key := range r.aliases() {
		users += len(c.Store.Users(key))
		maps.DeleteFunc(c.Store.usages[key], func(_ Key, released time.Time) bool { return !released.IsZero() })
	}
	if users == 0 || c.Query.Get("forceDelete") == "true" {
		return nil
	}
	return Fail(http.StatusBadRequest, "ENTITY_REFERENCE_EXCEPTION", "%s is referenced by other entities", r.describe())
}

// checkReferences refuses, or only reports, a write that names an object which Harness would look for and not find.
func (c *Call) checkReferences(r *Record) error {
	for _, reference := range r.references() {
		if !reference.Checked || c.Store.answersTo(reference.Key) {
			continue
		}
		missing := Invalid("%s names %s, which does not exist", r.describe(), reference.describe())
		if c.Store.Strict {
			return missing
		}
		c.Store.Report(missing.Message)
	}
	return nil
}

func (s *Store) answersTo(key Key) bool {
	if key.ID != StableVersion {
		return s.Has(key)
	}
	return s.Select(key.Kind, func(r *Record) bool { return slices.Contains(r.aliases(), key) }) != nil
}

func (k Key) describe() string {
	if k.Parent != "" {
		return fmt.Sprintf("%s [%s] of [%s]", k.Kind, k.ID, k.Reference(k.Parent))
	}
	return fmt.Sprintf("%s [%s]", k.Kind, k.Reference(k.ID))
}
