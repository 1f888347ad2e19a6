package dbops

import (
	"context"
	"maps"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// clearing sends an empty value for what an update removes, because Harness keeps what is left out.
// Always would not do: a create refuses an empty service, and one revision excludes the others.
type clearing struct{ REST }

func (c clearing) Update(ctx context.Context, call *Call) (Doc, error) {
	empties := Doc{"tags": Doc{}, "service": "", "context": "", "substituteProperties": Doc{}}
	if !slices.ContainsFunc([]string{"branch", "commitSha", "gitTag"}, func(key string) bool { return call.Body[key] != nil }) {
		maps.Copy(empties, Doc{"branch": "", "commitSha": "", "gitTag": ""})
	}
	for key, empty := range empties {
		if call.Body[key] == nil && !tree.IsZero(call.Present[key]) {
			call.Body[key] = empty
		}
	}
	return c.REST.Update(ctx, call)
}
