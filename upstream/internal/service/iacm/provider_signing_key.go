package iacm

import (
	"context"
	"fmt"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
)

const keysPath = providersPath + "/keys"

var _ = Register(Resource{
	Name:     "harness_platform_infra_provider_signing_key",
	Doc:      "A public GPG key, with which the IaCM registry's clients verify a provider's checksums.",
	Family:   iacm,
	Fields:   signingKey,
	API:      signingKeys{REST{All: "GET " + keysPath, Put: "PUT " + keysPath + "/{id}", Remove: "DELETE " + keysPath + "/{id}"}},
	ServerID: "id",
	Import:   "{id}",
	Unique:   []string{"key_id"},
	Reread:   true,
	Lookup:   &Lookup{Required: []string{"id"}},
})

var _ = Register(Resource{
	Name:   "harness_platform_infra_provider_signing_keys",
	Doc:    "Lists the signing keys in the account's IaCM registry.",
	Family: iacm,
	Fields: func() Fields { return Fields{Outputs(Blocks("signing_keys", "The keys.", signingKey()...))} },
	Lookup: listing("signing_keys", "GET "+keysPath, "signing_keys"),
})

func signingKey() Fields {
	return Fields{
		String("key_id", "The key's ID in GPG.").Required().Replace(),
		String("key_name", "Name shown in Harness.").Required().ReadFrom("name"),
		String("ascii_armor", "The public key, as `gpg --armor --export` prints it.").Required().Secret(),
		String("user", "Who the key is recorded as coming from.").Required(),
		Outputs(serverID(), String("created_at", "When it was created."), String("updated_at", "When it was last changed.")),
	}
}

// signingKeys finds a new key in the list, because the reply to a create is empty.
type signingKeys struct{ REST }

func (signingKeys) Create(ctx context.Context, call *Call) (Doc, error) {
	if _, err := call.Send(ctx, "POST "+keysPath, call.Body); err != nil {
		return nil, err
	}
	key, err := call.FindBy(ctx, "key_id")
	if err != nil {
		return nil, fmt.Errorf("%w: the key's ID is not known: %s", client.ErrUnanswered, err.Error())
	}
	return key, nil
}
