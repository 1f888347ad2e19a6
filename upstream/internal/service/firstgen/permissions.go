package firstgen

import (
	"maps"
	"slices"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const permissionsSelection = `permissions { accountPermissions { accountPermissionTypes } appPermissions {
	permissionType actions applications { appIds } deployments { envIds filterTypes } environments { envIds filterTypes }
	pipelines { envIds filterTypes } provisioners { provisionerIds } services { serviceIds } templates { templateIds }
	workflows { filterTypes } } }`

func noPermissions() Doc {
	return Doc{"accountPermissions": Doc{"accountPermissionTypes": []any{}}, "appPermissions": []any{}}
}

// permissions is what a user group may do, in the account and in applications.
func permissions() *Field {
	const environmentFilters = `"PRODUCTION_ENVIRONMENTS" or "NON_PRODUCTION_ENVIRONMENTS"`
	environmentIDs := func() *Field { return String("env_ids", "IDs of single environments.").Set().RefersTo("environment") }
	return Group(
		String("account_permissions", `What they may do in the whole account, such as "MANAGE_SECRETS" or "VIEW_AUDITS".`).
			Set().Min(1).Wire("accountPermissions.accountPermissionTypes"),
		Block("app_permissions", "What they may do in applications.",
			appPermission("all", "ALL", "Permissions on everything in an application."),
			appPermission("deployment", "DEPLOYMENT", "Permissions on deployments, by their environment.",
				classes("deployments", environmentFilters, environmentIDs())),
			appPermission("environment", "ENV", "Permissions on environments.",
				classes("environments", environmentFilters, environmentIDs())),
			appPermission("pipeline", "PIPELINE", "Permissions on pipelines, by their environments.",
				classes("pipelines", `"PRODUCTION_PIPELINES" or "NON_PRODUCTION_PIPELINES"`, environmentIDs())),
			appPermission("workflow", "WORKFLOW", "Permissions on workflows.",
				classes("workflows", `"PRODUCTION_WORKFLOWS", "NON_PRODUCTION_WORKFLOWS" or "WORKFLOW_TEMPLATES"`)),
			permissionByID("provisioner"),
			permissionByID("service", "service"),
			permissionByID("template"),
		).Via(byPermissionType),
	)
}

func appPermission(name, wireType, doc string, filter ...*Field) *Field {
	return Blocks(name, doc,
		Const("permissionType", wireType),
		String("actions", `What they may do, such as "READ", "UPDATE" or "EXECUTE_PIPELINE".`).Set().Required().Min(1),
		String("app_ids", "IDs of the applications. Left unset, it means all of them.").Set().
			Wire("applications.appIds").RefersTo("application"),
		Group(filter...),
	).Set().Wire(wireType)
}

func classes(wire, values string, more ...*Field) *Field {
	return Object(wire, String("filters", "Whole classes: "+values+".").Set().Wire("filterTypes"), Group(more...)).Always()
}

// permissionByID takes the Kind of the thing, if a resource declares it.
func permissionByID(thing string, kind ...string) *Field {
	return appPermission(thing, strings.ToUpper(thing), "Permissions on "+thing+"s.",
		Object(thing+"s", String(thing+"_ids", "IDs of the "+thing+"s. Left unset, it means all of them.").Set().RefersTo(kind...)),
	).Via(Each(Convert{To: allUnless(thing+"s", thing+"Ids")}))
}

// byPermissionType sends the permissions of all types as one list.
var byPermissionType = Convert{
	To: func(byType any) any {
		all := []any{}
		for _, wireType := range slices.Sorted(maps.Keys(tree.Object(byType))) {
			for _, permission := range tree.Objects(byType, wireType) {
				all = append(all, allUnless("applications", "appIds")(permission))
			}
		}
		return all
	},
	From: func(all any) any {
		byType := Doc{}
		for _, permission := range tree.Objects(all, "") {
			wireType := tree.Text(permission, "permissionType")
			others, _ := byType[wireType].([]any)
			byType[wireType] = append(others, permission)
		}
		return byType
	},
}

// actionsAsWritten gives a group's permissions the program's actions, where Harness has only spelt out their "EXECUTE".
func actionsAsWritten(group Doc, appPermissions any) Doc {
	distinct := func(actions ...string) []string { return slices.Compact(slices.Sorted(slices.Values(actions))) }
	for block, wireType := range map[string]string{"all": "ALL", "deployment": "DEPLOYMENT"} {
		for _, written := range tree.Objects(appPermissions, block) {
			actions := tree.Texts(written, "actions")
			speltOut := distinct(append(actions, "EXECUTE_WORKFLOW", "EXECUTE_PIPELINE", "ROLLBACK_WORKFLOW", "ABORT_WORKFLOW")...)
			for _, held := range tree.Objects(group, "permissions.appPermissions") {
				if held["permissionType"] == wireType && slices.Contains(actions, "EXECUTE") &&
					slices.Equal(distinct(tree.Texts(held, "actions")...), speltOut) {
					held["actions"] = tree.List(actions)
				}
			}
		}
	}
	return group
}
