package firstgen

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_secret_manager",
	Doc:  "Looks up a secret manager by its ID or its name, or the account's default one.",
	Fields: func() Fields {
		return Fields{
			idOrName(),
			Bool("default", "Whether to find the default one. Harness tells that only of a secret, so one is made and deleted again.").
				Local().Check(notWith("id")).Check(notWith("name")),
			usageScope(),
		}
	},
	Lookup: &Lookup{Find: func(ctx context.Context, call *Call) (_ Doc, err error) {
		if call.Flag("default") {
			call.ID, err = call.Once(ctx, "firstgen default secret manager", func() (string, error) { return defaultManager(ctx, call) })
			return Doc{}, err
		}
		return byIDOrName("secretManager(secretManagerId: $secretManagerId)", "secretManagerByName(name: $name)",
			"id name "+usageScopeSelection)(ctx, call)
	}},
})

func defaultManager(ctx context.Context, call *Call) (string, error) {
	name := "default-manager-probe-" + rand.Text()
	probe := call.With("name", name)
	probe.Body = Doc{"name": name, "value": "unused"}
	secret, err := encryptedTexts.Create(ctx, probe)
	if err != nil {
		// A reply may have been lost, and the secret made all the same.
		found, lookErr := encryptedTexts.byName.find(ctx, probe, name, encryptedTexts.selection)
		if secret = found; lookErr != nil {
			return "", MessageOnly(err)
		}
	}
	probe.ID = tree.Text(secret, "id")
	if err := encryptedTexts.Delete(ctx, probe); err != nil {
		call.Client.Warn(ctx, fmt.Sprintf("the secret %q was made to find the default secret manager. Deleting it failed: %v", name, err))
	}
	if id := tree.Text(secret, "secretManagerId"); id != "" {
		return id, nil
	}
	return "", errors.New("the reply names no secret manager")
}
