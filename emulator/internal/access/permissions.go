package access

import (
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

func init() { kit.NG.Handle("GET /authz/api/permissions", listPermissions) }

// listPermissions gives a sample. Harness has several hundred.
func listPermissions(c *kit.Call) (any, error) {
	permissions := []any{}
	for _, thing := range []string{"connector", "environment", "pipeline", "secret", "service"} {
		for _, action := range []string{"view", "edit", "delete"} {
			permissions = append(permissions, kit.Doc{"permission": kit.Doc{
				"identifier": "core_" + thing + "_" + action, "name": action + " " + thing + "s", "status": "ACTIVE",
				"resourceType": strings.ToUpper(thing), "action": action, "allowedScopeLevels": []any{"account", "organization", "project"},
			}})
		}
	}
	return permissions, c.CheckScope(c.Scope)
}
