package firstgen

import (
	"errors"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

const endOfSupport = " Harness has ended support for FirstGen."

// register completes a FirstGen declaration. Unless it has an ID of its own, the server makes one.
func register(r Resource) *Resource {
	r.Family, r.Doc = graphQL, r.Doc+endOfSupport
	if r.Lookup != nil && r.API != nil {
		r.Lookup.Doc += endOfSupport
	}
	if r.ID == "" {
		r.ServerID = "id"
	}
	return Register(r)
}

func serverID() *Field { return String("id", "ID that Harness gave it.").Output() }

func appID() *Field {
	return String("app_id", "ID of the application that holds it.").Required().Replace().Local()
}

// aside is for the error of a request about something else than the write at hand, or than the object itself.
// It must pass neither for a write that went unanswered nor for the object's absence.
func aside(err error) error { return errors.New(err.Error()) }
