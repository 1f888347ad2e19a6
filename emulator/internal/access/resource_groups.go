package access

import (
	"cmp"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

const harnessBlue, ownScopeOnly = "#0063F7", "EXCLUDING_CHILD_SCOPES"

var resourceGroups = &kit.Collection{
	Family: kit.NG.WithMissing(404, "RESOURCE_NOT_FOUND"), Kind: "resource_group", Wrapper: "resourceGroup",
	Path:     "/resourcegroup/api/v2/resourcegroup",
	Routes:   kit.Routes{Read: "-", List: "-", Delete: "-"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name"},
	Defaults: kit.Doc{"color": harnessBlue, "tags": kit.Doc{}, "resourceFilter.includeAllResources": false},
	// HarnessResourceGroupResourceImpl overwrites the levels, and fills in the scope on a create alone.
	Prepare: func(_ *kit.Call, r, old *kit.Record) error {
		r.Data["allowedScopeLevels"] = []any{levelOf(r.Scope)}
		if old == nil && len(kit.Items(r.Data, "includedScopes")) == 0 {
			own := r.Identifiers()
			own["filter"] = ownScopeOnly
			r.Data["includedScopes"] = []any{own}
		}
		return cmp.Or(checkAccount(r), checkCustom(r))
	},
	Reply: func(_ *kit.Call, r *kit.Record) any {
		return kit.Doc{"resourceGroup": r.Data, "createdAt": r.CreatedAt, "lastModifiedAt": r.UpdatedAt, "harnessManaged": r.BuiltIn}
	},
}

func init() {
	resourceGroups.Serve()
	serveWithManaged(resourceGroups, managedResourceGroups)
	// For one that is missing or Harness's own, ResourceGroupServiceImpl answers false.
	resourceGroups.Family.Handle("DELETE "+resourceGroups.Path+"/{id}", func(c *kit.Call) (any, error) {
		return c.Store.Delete(resourceGroups.Key(c)), nil
	})
}

func checkAccount(r *kit.Record) error {
	if account := kit.Text(r.Data, "accountIdentifier"); account != r.Account {
		return kit.Invalid("accountIdentifier is [%s] in the body but [%s] in the URL", account, r.Account)
	}
	return nil
}
