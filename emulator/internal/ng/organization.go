package ng

import (
	"unicode/utf8"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const defaultOrg = "default"

var organizations = &kit.Collection{
	Family: kit.NG, Kind: kit.OrganizationKind, Wrapper: "organization", AccountWide: true,
	Path:     "/ng/api/organizations",
	Routes:   kit.Routes{Update: "-", Delete: "-"},
	Required: []string{"name"},
	Defaults: kit.Doc{"description": "", "tags": kit.Doc{}},
	Prepare:  checkOrgOrProject,
	Filter:   kit.SearchIdentifiers,
	Reply: func(_ *kit.Call, r *kit.Record) any {
		return kit.Doc{"organization": r.Data, "createdAt": r.CreatedAt, "lastModifiedAt": r.UpdatedAt, "harnessManaged": r.BuiltIn}
	},
}

func init() {
	organizations.Serve()
	kit.NG.WithMissing(400, "INVALID_REQUEST").Handle("PUT /ng/api/organizations/{id}", organizations.Update)
	kit.NG.Handle("DELETE /ng/api/organizations/{id}", func(c *kit.Call) (any, error) {
		if !c.Store.Has(organizations.Key(c)) {
			return false, nil
		}
		return organizations.Delete(c)
	})
	kit.Seed(func(s *kit.Store, scope kit.Scope) {
		if scope.Org == "" {
			s.Provide(scope.Key(kit.OrganizationKind, defaultOrg),
				kit.Doc{"identifier": defaultOrg, "name": defaultOrg, "description": "Default Organization", "tags": kit.Doc{}})
		}
	})
}

// checkOrgOrProject applies the rules that organizations and projects share.
func checkOrgOrProject(c *kit.Call, r, old *kit.Record) error {
	const maxDescription = 1024
	if utf8.RuneCountInString(kit.Text(r.Data, "description")) > maxDescription {
		return kit.Invalid("description must have at most %d characters", maxDescription)
	}
	return kit.CheckIdentifier(c, r, old)
}
