package kit

import (
	"slices"
	"strings"
)

// Search is a Collection.Filter for the query parameter searchTerm.
func Search(c *Call, r *Record) bool { return Mentions(r, c.Query.Get("searchTerm")) }

// SearchIdentifiers is Search, narrowed to the IDs in the query parameter identifiers.
func SearchIdentifiers(c *Call, r *Record) bool {
	return Search(c, r) && Among(c.Query["identifiers"], r.ID)
}

// Mentions reports whether the term is part of the object's ID or name, in any case.
func Mentions(r *Record, term string) bool {
	term = strings.ToLower(term)
	return strings.Contains(strings.ToLower(r.ID), term) || strings.Contains(strings.ToLower(Text(r.Data, "name")), term)
}

// Among reports whether a filter's list, from the query or from a body, is empty or has the value.
func Among[T any](allowed []T, value string) bool {
	return len(allowed) == 0 || slices.ContainsFunc(allowed, func(item T) bool { return any(item) == value })
}
