package access

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

//go:embed permissions.txt
var permissionTable string

// levels goes from the widest scope to the narrowest.
var levels = []string{kit.AccountKind, kit.OrganizationKind, kit.ProjectKind}

type permission struct {
	id, resourceType, action, status string
	levels                           []string
}

var permissions = sync.OnceValue(func() (all []permission) {
	for _, row := range rows(permissionTable) {
		cells := strings.Fields(row)
		allowed := levels[:slices.Index(levels, cells[2])+1]
		for _, action := range cells[4:] {
			all = append(all, permission{cells[0] + "_" + action, cells[1], action, cells[3], allowed})
		}
	}
	return all
})

// rows gives the lines of a table after its heading. An indented line continues the one above.
func rows(table string) []string {
	return strings.Split(strings.ReplaceAll(strings.TrimSpace(table), "\n  ", " "), "\n")[1:]
}

func init() { kit.NG.Handle("GET /authz/api/permissions", listPermissions) }

// listPermissions gives those that the scope's roles can hold (PermissionResourceImpl).
func listPermissions(c *kit.Call) (any, error) {
	found := []any{}
	for _, p := range permissions() {
		if slices.Contains(p.levels, levelOf(c.Scope)) || c.Query.Get("scopeFilterDisabled") == "true" {
			found = append(found, kit.Doc{"permission": kit.Doc{
				"identifier": p.id, "name": p.action + " " + strings.ToLower(p.resourceType), "status": p.status,
				"resourceType": p.resourceType, "action": p.action, "allowedScopeLevels": p.levels, "includeInAllRoles": false,
			}})
		}
	}
	return found, c.CheckScope(c.Scope)
}

// permissionsMatching picks among those of a level. The last pattern that matches decides, and one after "-" leaves out.
func permissionsMatching(patterns []string, level string) (ids []any) {
	for _, p := range permissions() {
		held := false
		for _, pattern := range patterns {
			pattern, lacks := strings.CutPrefix(pattern, "-")
			if matches, _ := path.Match(pattern, p.id); matches {
				held = !lacks
			}
		}
		if held && slices.Contains(p.levels, level) {
			ids = append(ids, p.id)
		}
	}
	return ids
}
