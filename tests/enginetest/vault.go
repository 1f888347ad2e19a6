package enginetest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
)

// startVault serves the two transit routes of Vault, and returns the secrets provider that uses them. A passphrase would
// cost each command a million rounds of key derivation, which is half of a small run. Pulumi still encrypts each secret
// in state; only the stack's key passes through here, and comes back as it is.
func (s *Stack) startVault() (secretsProvider string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var key struct{ Plaintext, Ciphertext string }
		if err := json.NewDecoder(r.Body).Decode(&key); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		_ = json.NewEncoder(w).Encode(map[string]any{"data": map[string]string{"ciphertext": key.Plaintext, "plaintext": key.Ciphertext}})
	}))
	s.t.Cleanup(server.Close)
	s.Env["VAULT_SERVER_URL"], s.Env["VAULT_SERVER_TOKEN"] = server.URL, "test"
	return "hashivault://test"
}
