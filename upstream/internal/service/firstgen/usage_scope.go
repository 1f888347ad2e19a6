package firstgen

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/pattern"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const usageScopeSelection = "usageScope { appEnvScopes { application { appId } environment { envId filterType } } }"

// usageScope has GraphQL's form. Files have another: see toRestrictions.
func usageScope() *Field {
	return Object("usageScope", Blocks("usage_scope", "The applications and environments that may use it.",
		String("application_id", "ID of the application. Left unset, it means all of them.").Wire("application.appId").RefersTo("application"),
		OneOf(
			String("environment_filter_type", `A class of environments: "PRODUCTION_ENVIRONMENTS" or "NON_PRODUCTION_ENVIRONMENTS".`).
				Wire("environment.filterType"),
			String("environment_id", "ID of one environment of the application.").
				Wire("environment.envId").Needs("application_id").RefersTo("environment"),
		),
	).Set().Wire("appEnvScopes").Via(Each(Convert{To: allUnless("application", "appId")}))).Always()
}

// allUnless makes a filter that names nothing into the filter for everything.
func allUnless(filter, ids string) func(any) any {
	return func(item any) any {
		if tree.IsZero(tree.At(item, filter+"."+ids)) {
			tree.Put(tree.Object(item), filter+".filterType", "ALL")
		}
		return item
	}
}

// environmentClasses maps GraphQL's words to those of files.
var environmentClasses = map[string]any{"PRODUCTION_ENVIRONMENTS": "PROD", "NON_PRODUCTION_ENVIRONMENTS": "NON_PROD"}

// toRestrictions turns a document's usage scope, which holds IDs, into a file's restrictions, which hold names.
func toRestrictions(ctx context.Context, call *Call, doc Doc) error {
	scopes, restrictions := tree.Objects(doc, "usageScope.appEnvScopes"), []any{}
	slices.SortFunc(scopes, func(a, b Doc) int { return strings.Compare(setOrder(a), setOrder(b)) })
	for _, scope := range scopes {
		restriction, err := restrictionOf(ctx, call, scope)
		if err != nil {
			return fmt.Errorf("`usage_scope`: %w", err)
		}
		restrictions = append(restrictions, restriction)
	}
	delete(doc, "usageScope")
	doc["usageRestrictions"] = Doc{"appEnvRestrictions": restrictions}
	return nil
}

// setOrder is a scope's place in the plugin SDK's set. Files that the official provider wrote, which may be
// synchronized to Git, have their restrictions in that order.
func setOrder(scope Doc) string {
	return strconv.Itoa(schema.HashString(fmt.Sprintf("application_id:%s;environment_filter_type:%s;environment_id:%s;",
		tree.Text(scope, "application.appId"), tree.Text(scope, "environment.filterType"), tree.Text(scope, "environment.envId"))))
}

func restrictionOf(ctx context.Context, call *Call, scope Doc) (Doc, error) {
	restriction, appID := Doc{"appFilter": Doc{"filterType": "ALL"}}, tree.Text(scope, "application.appId")
	if appID != "" {
		name, err := applicationName(ctx, call, appID)
		if err != nil {
			return nil, err
		}
		restriction["appFilter"] = Doc{"filterType": "SELECTED", "entityNames": []any{name}}
	}
	if id := tree.Text(scope, "environment.envId"); id != "" {
		name, err := environmentName(ctx, call, appID, id)
		restriction["envFilter"] = Doc{"filterTypes": []any{"SELECTED"}, "entityNames": []any{name}}
		return restriction, err
	}
	class := tree.Text(scope, "environment.filterType")
	if environmentClasses[class] == nil {
		return nil, fmt.Errorf("`environment_filter_type` is %q, but must be one of %s",
			class, strings.Join(slices.Sorted(maps.Keys(environmentClasses)), ", "))
	}
	restriction["envFilter"] = Doc{"filterTypes": []any{environmentClasses[class]}}
	return restriction, nil
}

// fromRestrictions undoes toRestrictions. A restriction that lists several things becomes a scope for each pair.
func fromRestrictions(ctx context.Context, call *Call, doc Doc) error {
	scopes := []any{}
	for _, restriction := range tree.Objects(doc, "usageRestrictions.appEnvRestrictions") {
		names := tree.Texts(restriction, "appFilter.entityNames")
		if len(names) == 0 {
			names = []string{""}
		}
		for _, name := range names {
			more, err := scopesOf(ctx, call, name, restriction["envFilter"])
			if err != nil {
				return fmt.Errorf("`usage_scope` in the application %q: %w", name, err)
			}
			scopes = append(scopes, more...)
		}
	}
	doc["usageScope"] = Doc{"appEnvScopes": scopes}
	return nil
}

func scopesOf(ctx context.Context, call *Call, appName string, filter any) (scopes []any, err error) {
	var application Doc
	if appName != "" {
		if application, err = applications.byName.find(ctx, call, appName, "id"); err != nil {
			return nil, err
		}
	}
	appID := tree.Text(application, "id")
	add := func(environment Doc) {
		scopes = append(scopes, Doc{"application": Doc{"appId": appID}, "environment": environment})
	}
	for _, class := range slices.Sorted(maps.Keys(environmentClasses)) {
		if slices.Contains(tree.Texts(filter, "filterTypes"), tree.Text(environmentClasses, class)) {
			add(Doc{"filterType": class})
		}
	}
	for _, name := range tree.Texts(filter, "entityNames") {
		names := map[string]string{"app": appName, "name": name}
		path, _ := pattern.Expand(environmentPath, func(part string) string { return names[part] })
		file, err := findFile(ctx, call, appID, path)
		if err != nil {
			return nil, fmt.Errorf("environment %q: %w", name, err)
		}
		add(Doc{"envId": file.id})
	}
	return scopes, nil
}
