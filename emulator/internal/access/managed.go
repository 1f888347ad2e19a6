package access

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// Harness's own roles and resource groups are the same in every scope of a level, so the store does not hold them.

// isManaged tells the roles, resource groups and user groups that Harness provides, those that are newer than our tables too.
func isManaged(id string) bool { return strings.HasPrefix(id, "_") }

func levelOf(scope kit.Scope) string { return scope.Holder().Kind }

//go:embed roles.txt
var roleTable string

var rolesByLevel = sync.OnceValue(func() map[string][]kit.Doc {
	found := map[string][]kit.Doc{}
	for _, row := range rows(roleTable) {
		cells := strings.Split(row, "; ")
		allowed := strings.Fields(cells[2])
		role := kit.Clone(kit.Doc{
			"identifier": cells[0], "name": cells[1], "allowedScopeLevels": allowed,
			"permissions": permissionsMatching(strings.Fields(cells[3]), allowed[len(allowed)-1]),
		})
		for _, level := range allowed {
			found[level] = append(found[level], role)
		}
	}
	return found
})

func managedRoles(scope kit.Scope) []kit.Doc { return rolesByLevel()[levelOf(scope)] }

func managedResourceGroups(scope kit.Scope) []kit.Doc {
	group := func(id, name, filter string, allowed ...string) kit.Doc {
		return kit.Doc{
			"identifier": id, "name": name, "color": harnessBlue, "allowedScopeLevels": allowed,
			"includedScopes": []any{kit.Doc{"filter": filter}}, "resourceFilter": kit.Doc{"includeAllResources": true},
		}
	}
	level := levelOf(scope)
	groups := []kit.Doc{group(allResourcesOf(scope), "All "+capitalised(level)+" Level Resources", ownScopeOnly, level)}
	if level != kit.ProjectKind {
		groups = append(groups, group("_all_resources_including_child_scopes", "All Resources Including Child Scopes",
			"INCLUDING_CHILD_SCOPES", kit.AccountKind, kit.OrganizationKind))
	}
	return groups
}

func allResourcesOf(scope kit.Scope) string { return "_all_" + levelOf(scope) + "_level_resources" }

func capitalised(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// serveWithManaged adds a collection's read and list, which show Harness's own objects beside the stored ones.
func serveWithManaged(col *kit.Collection, managed func(kit.Scope) []kit.Doc) {
	provided := func(c *kit.Call) (records []*kit.Record) {
		if holder := c.Store.Get(c.Scope.Holder()); holder != nil {
			for _, doc := range managed(c.Scope) {
				key := c.Scope.Key(col.Kind, kit.Text(doc, "identifier"))
				records = append(records, &kit.Record{Key: key, Data: doc, BuiltIn: true, CreatedAt: holder.CreatedAt, UpdatedAt: holder.CreatedAt})
			}
		}
		return records
	}
	col.Family.Handle("GET "+col.Path+"/{id}", func(c *kit.Call) (any, error) {
		if id := c.Param("id"); isManaged(id) {
			for _, r := range provided(c) {
				if r.ID == id {
					return col.Render(c, r), nil
				}
			}
		}
		return col.Read(c)
	})
	col.Family.Handle("GET "+col.Path, func(c *kit.Call) (any, error) {
		// Older data files hold copies of some.
		own := c.Store.Select(col.Kind, func(r *kit.Record) bool { return r.Scope == c.Scope && !r.BuiltIn })
		return c.Page(slices.DeleteFunc(append(provided(c), own...), func(r *kit.Record) bool { return !kit.Search(c, r) }), col.Render)
	})
}
