package access

import (
	"cmp"
	"strings"
	"time"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var apiKeys = &kit.Collection{
	Family: ownedBy("parentIdentifier"), Kind: "api_key", ParentParam: ownerParam,
	Path:     "/ng/api/apikey",
	Routes:   kit.Routes{Read: "-", List: "-", Update: "PUT /ng/api/apikey/{ignored}"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "apiKeyType", "parentIdentifier"},
	Prepare: func(c *kit.Call, r, old *kit.Record) error {
		if r.Data["apiKeyType"] == "SERVICE_ACCOUNT" {
			owner, err := c.Find(r.Scope.Key(serviceAccounts.Kind, r.Parent))
			if err != nil {
				return err
			}
			r.Owner = &owner.Key
		}
		return checkEntity(c, r, old)
	},
}

var tokens = &kit.Collection{
	Family: ownedBy("parentIdentifier", "apiKeyIdentifier"), Kind: "token", ParentParam: ownerParam,
	Path:     "/ng/api/token",
	Routes:   kit.Routes{Create: "-", Read: "-", List: "-"},
	OrgField: "orgIdentifier", ProjectField: "projectIdentifier",
	Required: []string{"name", "apiKeyType", "parentIdentifier", "apiKeyIdentifier"},
	Hidden:   []string{"encodedPassword"},
	Prepare:  prepareToken,
}

func init() {
	apiKeys.Serve()
	serveAggregate(*apiKeys, "apiKey")
	tokens.Serve()
	serveAggregate(*tokens, "token")
	tokens.Family.Handle("POST /ng/api/token", func(c *kit.Call) (any, error) {
		reply, err := tokens.Create(c)
		if err != nil {
			return nil, err
		}
		prefix := "pat"
		if reply.(kit.Doc)["apiKeyType"] == "SERVICE_ACCOUNT" {
			prefix = "sat"
		}
		return strings.Join([]string{prefix, c.Scope.Account, kit.UID(c.Store, "token"), kit.UID(c.Store, "token")}, "."), nil
	})
}

const ownerParam = "owner"

// ownedBy is the family of objects whose identifier is unique only within an owner, which these fields name.
// It reads them from the query or the body, and joins them into the query parameter ownerParam.
func ownedBy(fields ...string) kit.Family {
	family := kit.NG
	family.NeedsAccount = false // a write may name it in the body alone
	family.Scope = func(c *kit.Call) error {
		body, _ := c.JSON()
		parts := make([]string, len(fields))
		for i, field := range fields {
			parts[i] = cmp.Or(c.Query.Get(field), kit.Text(body, field))
		}
		c.Query.Set(ownerParam, strings.Join(parts, "/"))
		return nil
	}
	return family
}

func prepareToken(c *kit.Call, r, old *kit.Record) error {
	key, err := c.Find(kit.Key{
		Kind: apiKeys.Kind, Scope: r.Scope, Parent: kit.Text(r.Data, "parentIdentifier"), ID: kit.Text(r.Data, "apiKeyIdentifier"),
	})
	if err != nil {
		return err
	}
	const usualLife = 30 * 24 * time.Hour
	now := c.Store.Now().UnixMilli()
	from := cmp.Or(kit.Int(r.Data, "validFrom"), now)
	to := cmp.Or(kit.Int(r.Data, "validTo"), now+cmp.Or(kit.Int(key.Data, "defaultTimeToExpireToken"), usualLife.Milliseconds()))
	r.Owner, r.Data["validFrom"], r.Data["validTo"], r.Data["valid"] = &key.Key, from, to, from <= now && now < to
	return checkEntity(c, r, old)
}
