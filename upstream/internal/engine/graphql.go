package engine

import (
	"context"
	"strings"
)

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
