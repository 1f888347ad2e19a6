package firstgen

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

var _ = register(Resource{
	Name: "harness_sso_provider",
	Doc:  "Looks up an LDAP or SAML provider by its ID or its name, for linking a user group to it.",
	Fields: func() Fields {
		return Fields{idOrName(), String("type", `"LDAP" or "SAML".`).Output().Wire("ssoType")}
	},
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (Doc, error) {
		const selection = "id name ssoType"
		if call.ID != "" {
			return finder("ssoProvider(ssoProviderId: %s)").find(ctx, call, call.ID, selection)
		} else if call.Text("name") == "" {
			return nil, errNothingGiven
		}
		providers, err := listAll(ctx, call, "ssoProviders", 100, selection)
		providers = slices.DeleteFunc(providers, func(provider Doc) bool { return provider["name"] != call.Text("name") })
		switch {
		case len(providers) == 0:
			return nil, cmp.Or(err, ErrNotFound)
		case len(providers) > 1:
			return nil, fmt.Errorf("%d have that name: give the `id` of one", len(providers))
		}
		return providers[0], nil
	}},
})
