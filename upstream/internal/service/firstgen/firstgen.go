package firstgen

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const endOfSupport = " Harness has ended support for FirstGen."

// register completes a FirstGen declaration. Unless it has an ID of its own, the server makes one.
func register(r Resource) *Resource {
	r.Family, r.Doc = graphQL, r.Doc+endOfSupport
	r.PartialUpdate = true // a mutation keeps what it leaves out, and a file is written over its present content
	if r.Lookup != nil && r.API != nil {
		r.Lookup.Doc += endOfSupport
	}
	if r.ID == "" {
		r.ServerID = cmp.Or(r.ServerID, "id")
	}
	return Register(r)
}

func serverID() *Field { return String("id", "ID that Harness gave it.").Output() }

// idOrName is the inputs of a data source that stands alone.
func idOrName() *Field {
	return Group(String("id", "ID that Harness gave it."), harness.Name().Optional())
}

func appID() *Field {
	return String("app_id", "ID of the application that holds it.").Required().Replace().Local()
}

// timestamp is an output that Harness sends in Unix milliseconds, or seconds.
func timestamp(name, doc string) *Field {
	return String(name, doc).Output().Via(Convert{From: func(raw any) any {
		const firstMilliseconds = 1e11
		number, err := strconv.ParseInt(tree.Text(raw, ""), 10, 64)
		if err != nil {
			return raw
		} else if number >= firstMilliseconds {
			number /= 1000
		}
		return time.Unix(number, 0).UTC().String()
	}})
}

// notWith refuses a value while a sibling is set.
func notWith(sibling string) Check {
	return func(_ any, siblings Doc) error {
		if !tree.IsZero(siblings[sibling]) {
			return fmt.Errorf("cannot be set together with `%s`", sibling)
		}
		return nil
	}
}
