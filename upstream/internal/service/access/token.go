package access

import (
	"context"
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-harness/upstream/internal/client"
	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	. "github.com/pulumi/pulumi-harness/upstream/internal/harness"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = Register(Resource{
	Name:   "harness_platform_token",
	Doc:    "A token of an API key. Harness shows its value once, at creation, so an imported token has none.",
	Family: NG,
	Fields: func() Fields {
		return Fields{
			Entity(), accountID(), AnyScope(), keyOwner(),
			String("apikey_id", "Identifier of the API key that holds it.").Required().Replace().Wire("apiKeyIdentifier").
				RefersTo("platform_apikey"),
			Int("valid_from", "When it starts to work, in Unix milliseconds.").Computed(),
			Int("valid_to", "When it expires, in Unix milliseconds.").Computed(),
			Int("scheduled_expire_time", "When it expires after a rotation, in Unix milliseconds.").Computed(),
			Bool("valid", "Whether it works now.").SetByHarness("Harness derives it from the times"),
			String("email", "Address of the user who made it.").Masked(),
			String("username", "Name of the user who made it.").Masked(),
			String("encoded_password", "Hash of its value. Harness normally makes this itself.").Secret().Unreturned(),
			String("value", "The credential, for the x-api-key header.").Output().Secret().Masked(),
		}
	},
	API: tokens{crashesIfGone{REST{
		Post:     "POST /ng/api/token",
		Put:      "PUT /ng/api/token/{id}",
		Remove:   "DELETE /ng/api/token/{id}?" + ofKey,
		All:      "GET /ng/api/token/aggregate?" + ofKey,
		Matching: "GET /ng/api/token/aggregate?identifiers={id}&" + ofKey,
		Unwrap:   "token",
	}}},
	Import: ScopePrefix + "{parent_id}/{apikey_id}/{apikey_type}/{identifier}",
	Reread: true,
	Lookup: &Lookup{
		Required: []string{"identifier", "account_id", "apikey_id", "apikey_type", "parent_id"},
		Optional: []string{
			"name", "org_id", "project_id",
			"valid_from", "valid_to", "scheduled_expire_time", "valid", "email", "username", "encoded_password",
		},
		Omit: []string{"value"},
	},
	Address: Address{Parents: Parents{serviceAccountKind: "parent_id", "platform_apikey": "parent_id apikey_id apikey_type"}},
})

const ofKey = ofKeyOwner + "&apiKeyIdentifier={apikey_id}"

type tokens struct{ crashesIfGone }

func (t tokens) List(ctx context.Context, call *Call) ([]Doc, error) {
	found, err := t.REST.List(ctx, call)
	return inOwnScope(call, found), err
}

func (t tokens) Search(ctx context.Context, call *Call) ([]Doc, error) {
	found, err := t.REST.Search(ctx, call)
	return inOwnScope(call, found), err
}

// inOwnScope leaves out the tokens of narrower scopes, which Harness lists too if their keys and owners have the same identifiers.
func inOwnScope(call *Call, found []Doc) []Doc {
	return slices.DeleteFunc(found, func(token Doc) bool {
		return tree.Text(token, "orgIdentifier") != call.Text("org_id") || tree.Text(token, "projectIdentifier") != call.Text("project_id")
	})
}

// Update leaves out a scheduled expiry that stays, because Harness keeps it, and refuses any update that states one.
func (t tokens) Update(ctx context.Context, call *Call) (Doc, error) {
	if !call.Changed("scheduled_expire_time") {
		call = call.Without("scheduledExpireTime")
	}
	return t.REST.Update(ctx, call)
}

func (t tokens) Create(ctx context.Context, call *Call) (Doc, error) {
	value, err := call.Value(ctx, t.Post, call.Body)
	if err == nil && tree.Text(value, "") == "" {
		err = fmt.Errorf("%w: it holds no token", client.ErrUnanswered)
	}
	return Doc{"value": value}, err
}

// Resume discards a token whose value was lost with the reply. Nobody can be using it.
func (t tokens) Resume(ctx context.Context, call *Call, _ Doc) (Doc, error) {
	return nil, call.Remake(ctx)
}
