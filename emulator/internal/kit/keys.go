package kit

import (
	"net/http"
	"strings"
)

// The account and keys that the emulator offers.
const (
	AccountID      = "emulated"
	PlatformAPIKey = "pat." + AccountID + ".token.secret"
	FirstGenAPIKey = "emulated-firstgen-key"
	KeyHeader      = "X-Api-Key"
)

// authorize finds the key's account, and refuses a request that names another.
func (c *Call) authorize() error {
	account := accountOf(c.Request.Header.Get(KeyHeader), c.Family.FirstGenKey)
	if account == "" {
		return Fail(http.StatusUnauthorized, "INVALID_TOKEN", "Token is not valid.")
	}
	named := []string{c.Request.Header.Get("Harness-Account"), c.Request.PathValue("account")}
	for _, param := range []string{"accountIdentifier", "accountId", "account_identifier", "routingId"} {
		named = append(named, c.Query[param]...)
	}
	for _, other := range named {
		if other != "" && other != account {
			return Fail(http.StatusForbidden, "ACCESS_DENIED", "The API key does not belong to account [%s]", other)
		}
	}
	if c.Family.NeedsAccount && strings.Join(named, "") == "" {
		return Invalid("accountIdentifier must not be empty")
	}
	c.Scope.Account = account
	return nil
}

// accountOf returns "" for a key that is refused.
func accountOf(key string, firstGen bool) string {
	if firstGen {
		return map[string]string{FirstGenAPIKey: AccountID}[key]
	}
	parts := strings.Split(key, ".")
	if len(parts) != 4 || parts[0] != "pat" && parts[0] != "sat" || parts[2] == "" {
		return ""
	}
	if secret := parts[3]; secret == "" || secret == "revoked" || secret == "wrong" {
		return ""
	}
	return parts[1]
}
