package lifecycle

import (
	"encoding/base64"
	"encoding/json"
	"path/filepath"
	"testing"
)

func TestSecretForHostsSendsWhatHarnessDoesNotFillIn(t *testing.T) {
	ssh := newExample(t, "platform_secret_sshkey")
	ssh.wantStored("secret", ssh.converge(State{}, Doc{"port": nil}).ID(), "spec.port", json.Number("22"))
	winrm := newExample(t, "platform_secret_winrm").withSecrets("password")
	state := winrm.converge(State{}, Doc{"kerberos": nil, "ntlm": []any{Doc{"username": "local", "password_ref": "password"}}})
	winrm.wantStored("secret", state.ID(), "spec.auth.spec.domain", "")
}

func TestSecretShowsDriftOfWhatHarnessReturns(t *testing.T) {
	const inputs = `{"environmentVariables":[]}`
	for _, c := range []struct {
		name, wire, want string
		made             Doc
	}{
		{"text", "spec.value", inputs, Doc{"value_type": "CustomSecretManagerValues", "value": inputs}},
		{"file", "spec.additionalMetadata.values.version", "2", Doc{"additional_metadata": []any{Doc{"values": []any{Doc{"version": "2"}}}}}},
	} {
		f := newExample(t, "platform_secret_"+c.name)
		state := f.converge(State{}, c.made)
		f.editStored(f.stored("secret", state.ID()), c.wire, "edited")
		f.config = f.configWith(c.made)
		f.wantDrift(state, true)
		f.converge(f.refresh(state), nil)
		f.wantStored("secret", state.ID(), c.wire, c.want)
	}
}

func TestSecretCannotBeEmptied(t *testing.T) {
	text := newExample(t, "platform_secret_text")
	state := text.converge(State{}, nil)
	text.wantWarning(Doc{"value": ""}, "keeps the old value")
	_, err := text.Plan(state, text.configWith(Doc{"value": "", "secret_manager_identifier": "vault"}))
	text.wantError(err, "is not replaced", "is empty")

	path := filepath.Join(t.TempDir(), "key")
	writeFile(t, path, "first")
	file := newExample(t, "platform_secret_file")
	state = file.converge(State{}, Doc{"file_path": path})
	writeFile(t, path, "")
	file.apply(state, Doc{"file_path": path})
	file.wantMessage("keeps the content")
	file.wantStored("secret", state.ID(), "fileContent", base64.StdEncoding.EncodeToString([]byte("first")))
}
