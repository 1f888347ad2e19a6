package lifecycle

import (
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestRepoImportIsAwaited(t *testing.T) {
	source := Doc{"source": []any{Doc{"type": "GitHub", "repo": "acme/shop"}}, "readme": nil, "default_branch": nil}
	c := newAccessCase(t, "repo")
	c.apply(State{}, source)
	c.wantHeld("repo", "importing", "false")
	c.wantHeld("repo", "provider.type", "github")

	c = newAccessCase(t, "repo")
	c.fail("GET", "/store-front", emulator.Fault{Times: 100, Lag: true})
	_, err := c.try(State{}, source)
	c.wantRefusal(err, "import seems to have failed")
}

func TestRepoWebhookSecretIsClearedOnlyOnPurpose(t *testing.T) {
	c := newAccessCase(t, "repo_webhook")
	state := c.apply(State{}, Doc{"secret": "signing-key"})
	c.apply(must(c.Import(c.Example.Type, "acme/web/store-front/previews")), Doc{"enabled": false})
	c.wantHeld("repo_webhook", "secret", "signing-key")
	c.apply(state, nil)
	c.wantHeld("repo_webhook", "secret", "")
}
