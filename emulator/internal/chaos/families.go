package chaos

import (
	"maps"
	"net/http"
	"time"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const (
	manager   = "/chaos/manager/api"
	graphPath = manager + "/query"
	author    = "emulated"
)

// restFamily is the manager's REST family, whose lists hold their items under a key.
func restFamily(items string) kit.Family {
	return kit.Family{
		NeedsAccount: true, OrgParam: "organizationIdentifier", ProjectParam: "projectIdentifier", Deleted: kit.Doc{},
		Failure: func(e *kit.Error) any {
			return kit.Doc{"code": e.Status, "message": http.StatusText(e.Status), "description": e.Message}
		},
		Duplicate: kit.Answer{Status: http.StatusInternalServerError},
		Paging: kit.Paging{PageParam: "page", SizeParam: "limit", Size: 15, Reply: func(_ *kit.Call, p kit.Page) any {
			return kit.Doc{items: p.Items, "pagination": pagination(p)}
		}},
	}
}

func pagination(p kit.Page) kit.Doc {
	return kit.Doc{"index": p.Number, "limit": p.Size, "totalItems": p.Total, "totalPages": p.Pages}
}

// missingAs500 is for the routes that pass on their database's "not found" as a failure of their own.
func missingAs500(family kit.Family, words string) kit.Family {
	family.NotFoundText = "%[1]s [%[2]s]: " + words
	return family.WithMissing(http.StatusInternalServerError, "")
}

// graph takes the scope from the argument "identifiers".
var graph = func() kit.Family {
	family := kit.GraphQL
	family.Scope = func(c *kit.Call) error {
		if account := kit.Text(c.Args, "identifiers.accountIdentifier"); account != c.Scope.Account {
			return kit.Invalid("permission denied for account [%s]", account)
		}
		c.Scope.Org, c.Scope.Project = kit.Text(c.Args, "identifiers.orgIdentifier"), kit.Text(c.Args, "identifiers.projectIdentifier")
		return nil
	}
	return family
}()

// graphRequest returns a mutation's input. GraphQL's null is the same as no value.
func graphRequest(c *kit.Call) kit.Doc {
	request := kit.Clone(kit.Child(c.Args, "request"))
	maps.DeleteFunc(request, func(_ string, value any) bool { return value == nil })
	return request
}

// merged returns a copy of a document with more fields laid over it.
func merged(doc, more kit.Doc) kit.Doc {
	doc = kit.Clone(doc)
	maps.Copy(doc, more)
	return doc
}

var (
	// The REST API's models give these times 32 bits, so they are seconds.
	timesInSeconds = kit.Timestamps{Created: "createdAt", Updated: "updatedAt", Format: func(t time.Time) any { return t.Unix() }}
	timesAsText    = kit.Timestamps{Created: "createdAt", Updated: "updatedAt", Format: kit.MillisecondsAsText}
)

// databaseView is an object with what the manager's database adds to it.
func databaseView(r *kit.Record) kit.Doc {
	return timesInSeconds.Add(merged(r.Data, kit.Doc{
		"accountID": r.Account, "orgID": r.Org, "projectID": r.Project, "isRemoved": false, "createdBy": author, "updatedBy": author,
	}), r)
}

// keepOld gives an updated object the old values of fields that no update changes.
func keepOld(r, old *kit.Record, fields ...string) {
	for _, field := range fields {
		if delete(r.Data, field); old.Data[field] != nil {
			r.Data[field] = old.Data[field]
		}
	}
}

func matchesSearch(c *kit.Call, r *kit.Record) bool { return kit.Mentions(r, c.Query.Get("search")) }
