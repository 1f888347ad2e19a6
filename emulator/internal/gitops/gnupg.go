package gitops

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

var keys = &agentObjects{kind: "gitops_gnupg", reply: func(_ *kit.Call, r *kit.Record) kit.Doc { return r.Data }}

func init() {
	kit.GRPC.Handle("POST "+agentPath+"/gpgkeys", addKey)
	kit.GRPC.Handle("GET "+agentPath+"/gpgkeys/{id}", keys.read)
	kit.GRPC.Handle("DELETE "+agentPath+"/gpgkeys/{id}", keys.delete)
}

// addKey skips a key that is there, as Argo CD does. It does not parse the key: the fingerprint is a hash of its text.
func addKey(c *kit.Call) (any, error) {
	agent, body, err := agentAndBody(c)
	if err != nil {
		return nil, err
	}
	text := kit.Text(body, "publickey.keyData")
	if !strings.Contains(text, "BEGIN PGP PUBLIC KEY BLOCK") {
		return nil, kit.Invalid("keyData holds no public key in ASCII armour")
	}
	fingerprint := fmt.Sprintf("%X", sha256.Sum256([]byte(strings.Join(strings.Fields(text), ""))))[:40]
	key := keys.key(c, agent, fingerprint[24:])
	if c.Store.Has(key) {
		return kit.Doc{"created": kit.Doc{"metadata": kit.Doc{}}, "skipped": []any{key.ID}}, nil
	}
	data := kit.Doc{"keyID": key.ID, "fingerprint": fingerprint, "owner": "emulated", "trust": "unknown", "subType": "rsa4096", "keyData": text}
	c.Store.Put(&kit.Record{Key: key, Data: data, Owner: &agent.Key})
	return kit.Doc{"created": kit.Doc{"metadata": kit.Doc{}, "items": []any{data}}}, nil
}
