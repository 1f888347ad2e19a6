package lifecycle

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestSecretIsReplacedWhenItMoves(t *testing.T) {
	for _, name := range []string{"secret_text", "secret_file"} {
		f := newExample(t, "platform_"+name)
		state := f.converge(State{}, nil)
		for _, move := range []Doc{
			{"project_id": "mobile"}, {"project_id": nil}, {"org_id": "other"}, {"secret_manager_identifier": "vault"},
		} {
			assert.True(t, f.plan(state, f.configWith(move)).Replaces, "%s: %v does not replace it", name, move)
		}
	}
}

func TestSecretFileFollowsItsContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	writeFile(t, path, "first")
	f := newExample(t, "platform_secret_file")
	f.config = f.configWith(Doc{"file_path": path})
	state := f.converge(State{}, nil)
	const edited = "second\x00\xff"
	writeFile(t, path, edited)
	if plan := f.plan(state, f.config); len(plan.Changes) == 0 || plan.Replaces {
		t.Fatalf("an edit shows %v (replaces: %t), want an update", plan.Changes, plan.Replaces)
	}
	state = f.converge(state, nil)
	f.wantStored("secret", state.ID(), "fileContent", base64.StdEncoding.EncodeToString([]byte(edited)))

	// The official provider's state has no hash.
	delete(state.Values, "file_hash")
	f.wantNoChange(state, f.config)
	f.wantDrift(state, false)
}

func TestSecretTextKeepsAnInlineValueWhateverIsReturned(t *testing.T) {
	for _, returned := range []any{nil, "", "****", "ciphertext"} {
		f := newExample(t, "platform_secret_text")
		f.config = f.configWith(Doc{"value": "mine"})
		state := f.converge(State{}, nil)
		secret := f.stored("secret", state.ID()).Data
		tree.Put(secret, "spec.value", returned)
		f.Emulator.Inject(emulator.Fault{
			Match: func(r emulator.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodPut },
			Body:  string(must(json.Marshal(Doc{"status": "SUCCESS", "data": Doc{"secret": secret}}))),
		})
		f.wantDrift(state, false)
		state = f.converge(f.refresh(state), Doc{"value": "rotated"})
		if value := state.Values["value"]; value != "rotated" || f.Emulator.FaultsFired() == 0 {
			t.Errorf("after replies with %q, state holds %q", returned, value)
		}
	}
}

func TestSecretTextShowsDriftOfAReference(t *testing.T) {
	for _, elsewhere := range []any{"team/other#token", nil} {
		f := newExample(t, "platform_secret_text")
		f.config = f.configWith(Doc{"value_type": "Reference", "value": "team/web#token"})
		state := f.converge(State{}, nil)
		f.editStored(f.stored("secret", state.ID()), "spec.value", elsewhere)
		f.wantDrift(state, true)
	}
}

func TestSecretOptionsOfSeveralItemsAreAllSent(t *testing.T) {
	options := []any{Doc{"version": "2"}, Doc{"gcp_project_id": "acme-web"}}
	f := newExample(t, "platform_secret_file")
	state := f.converge(State{}, Doc{"additional_metadata": []any{Doc{"values": options}}})
	state = f.converge(state, Doc{"additional_metadata": []any{Doc{"values": options}}, "description": "changed"})
	f.wantStored("secret", state.ID(), "spec.additionalMetadata.values.version", "2")
	f.wantStored("secret", state.ID(), "spec.additionalMetadata.values.projectId", "acme-web")
}

func TestSecretForSSHIsOfTheTypeOfItsBlock(t *testing.T) {
	f := newExample(t, "platform_secret_sshkey")
	state := f.converge(State{}, nil)
	misnamed := Doc{"ssh": tree.Clone(f.config["ssh"])}
	tree.Put(misnamed, "ssh.credential_type", "Password")
	f.wantWarning(misnamed, `"KeyReference" is sent`)
	f.apply(state, misnamed)
	f.wantStored("secret", state.ID(), "spec.auth.spec.credentialType", "KeyReference")
}

func TestTerraformPlansAgainAWriteThatMayHaveLanded(t *testing.T) {
	f := newExample(t, "platform_secret_text")
	state := f.apply(State{}, nil)
	f.failNext("PUT", "", emulator.Fault{Times: 100, AfterWrite: true, Status: 504})
	state, err := f.tryApply(state, Doc{"value": "new"})
	f.wantError(err, "may have been applied")
	require.NotEmpty(t, f.plan(f.refresh(state), f.config).Changes, "going back to the old value shows no change")
}

func TestAMissingSecretIsRefusedUntilItIsExpected(t *testing.T) {
	f := newExample(t, "platform_connector_pagerduty")
	f.wantAllStored("secret", "identifier", "pagerduty_token")
	for _, reference := range []string{"other", "org.other", "account.other"} {
		changes := Doc{"api_token_ref": reference}
		_, err := f.tryApply(State{}, changes)
		f.wantError(err, "does not exist")
		f.Expect(f.Example.Type, f.configWith(changes))
		f.must(f.Delete(f.apply(State{}, changes)))
	}
}
