package access

import (
	"cmp"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var resourceGroups = &kit.Collection{
	Family: kit.NG.WithMissing(404, "RESOURCE_NOT_FOUND"), Kind: "resource_group", Wrapper: "resourceGroup",
	Path:     "/resourcegroup/api/v2/resourcegroup",
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name"},
	Defaults: kit.Doc{"color": "#0063F7", "tags": kit.Doc{}, "resourceFilter.includeAllResources": false},
	Filter:   kit.Search,
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if len(kit.Items(r.Data, "includedScopes")) == 0 {
			r.Data["includedScopes"] = []any{kit.Doc{
				"filter": "EXCLUDING_CHILD_SCOPES", "accountIdentifier": r.Account, "orgIdentifier": r.Org, "projectIdentifier": r.Project,
			}}
		}
		return cmp.Or(checkAccount(r), prepareCustom(c, r, old))
	},
}

func init() { resourceGroups.Serve() }

func checkAccount(r *kit.Record) error {
	if account := kit.Text(r.Data, "accountIdentifier"); account != r.Account {
		return kit.Invalid("accountIdentifier is [%s] in the body but [%s] in the URL", account, r.Account)
	}
	return nil
}
