package access

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// A person has signed up with Harness. The emulator takes it that the owner of any address has.
// Until someone gives a name, Harness shows the address.
const personKind = "person"

func personWith(c *kit.Call, email string) *kit.Record {
	email = strings.ToLower(email)
	sum := sha256.Sum256([]byte(email))
	key := kit.Scope{Account: c.Scope.Account}.Key(personKind, "u"+hex.EncodeToString(sum[:])[:21])
	c.Store.Provide(key, kit.Doc{
		"uuid": key.ID, "email": email, "name": email, "locked": false, "disabled": false, "externallyManaged": false,
	})
	return c.Store.Get(key)
}

// person returns nil for an ID that nobody has.
func person(c *kit.Call, id string) kit.Doc {
	if r := c.Store.Get(kit.Scope{Account: c.Scope.Account}.Key(personKind, id)); r != nil {
		return r.Data
	}
	return nil
}
