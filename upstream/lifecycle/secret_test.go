package lifecycle

import (
	"encoding/base64"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestSecretIsReplacedWhenItMoves(t *testing.T) {
	for _, name := range []string{"secret_text", "secret_file"} {
		e := newEntity(t, name, nil)
		for _, move := range []Doc{
			{"project_id": "mobile"}, {"project_id": nil}, {"org_id": "other"}, {"secret_manager_identifier": "vault"},
		} {
			if !check(e.life, e.Plan)(e.state, e.with(move)).Replaces {
				t.Errorf("%s: %v does not replace it", name, move)
			}
		}
	}
}

func TestSecretFileFollowsItsContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key")
	write := func(content string) string {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return base64.StdEncoding.EncodeToString([]byte(content))
	}
	write("first")
	e := newEntity(t, "secret_file", Doc{"file_path": path})
	edited := write("second\x00\xff")
	if plan := check(e.life, e.Plan)(e.state, e.config); len(plan.Changes) == 0 || plan.Replaces {
		t.Fatalf("an edit shows %v (replaces: %t), want an update", plan.Changes, plan.Replaces)
	}
	e.change(nil)
	e.wantStored("fileContent", edited)

	// The official provider's state has no hash.
	delete(e.state.Values, "file_hash")
	if changes := check(e.life, e.Plan)(e.state, e.config).Changes; len(changes) > 0 {
		t.Errorf("state with no hash shows %v", changes)
	}
	e.wantDrift(false)
}

func TestSecretTextKeepsAnInlineValueWhateverIsReturned(t *testing.T) {
	for _, returned := range []any{nil, "", "****", "ciphertext"} {
		e := newEntity(t, "secret_text", Doc{"value": "mine"})
		secret := e.stored().Data
		tree.Put(secret, "spec.value", returned)
		e.Emulator.Inject(emulator.Fault{
			Match: func(r emulator.Request) bool { return r.Method == http.MethodGet || r.Method == http.MethodPut },
			Body:  string(must(json.Marshal(Doc{"status": "SUCCESS", "data": Doc{"secret": secret}}))),
		})
		e.wantDrift(false)
		e.change(Doc{"value": "rotated"})
		if value := e.state.Values["value"]; value != "rotated" || e.Emulator.FaultsFired() == 0 {
			t.Errorf("after replies with %q, state holds %q", returned, value)
		}
	}
}

func TestSecretTextShowsDriftOfAReference(t *testing.T) {
	for _, elsewhere := range []any{"team/other#token", nil} {
		e := newEntity(t, "secret_text", Doc{"value_type": "Reference", "value": "team/web#token"})
		e.editElsewhere("spec.value", elsewhere)
		e.wantDrift(true)
	}
}

func TestSecretOptionsOfSeveralItemsAreAllSent(t *testing.T) {
	options := []any{Doc{"version": "2"}, Doc{"gcp_project_id": "acme-web"}}
	e := newEntity(t, "secret_file", Doc{"additional_metadata": []any{Doc{"values": options}}})
	e.wantStored("spec.additionalMetadata.values.version", "2")
	e.wantStored("spec.additionalMetadata.values.projectId", "acme-web")
}

func TestSecretForSSHIsOfTheTypeOfItsBlock(t *testing.T) {
	e := newEntity(t, "secret_sshkey", nil)
	misnamed := Doc{"ssh": tree.Clone(e.config["ssh"])}
	tree.Put(misnamed, "ssh.credential_type", "Password")
	e.wantFinding(misnamed, false, `"KeyReference" is sent`)
	check(e.life, e.Apply)(e.state, e.with(misnamed))
	e.wantStored("spec.auth.spec.credentialType", "KeyReference")
}

func TestTerraformPlansAgainAWriteThatMayHaveLanded(t *testing.T) {
	c := newAccessCase(t, "secret_text")
	state := c.apply(State{}, nil)
	c.fail("PUT", "", emulator.Fault{Times: 100, AfterWrite: true, Status: 504})
	state, err := c.try(state, Doc{"value": "new"})
	c.wantRefusal(err, "may have been applied")
	require.NotEmpty(t, must(c.Plan(must(c.Refresh(state)), c.config)).Changes, "going back to the old value shows no change")
}
