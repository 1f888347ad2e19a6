package lifecycle

import (
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
)

func TestRepoImportIsAwaited(t *testing.T) {
	source := Doc{"source": []any{Doc{"type": "GitHub", "repo": "acme/shop"}}, "readme": nil, "default_branch": nil}
	f := newExample(t, "platform_repo")
	f.apply(State{}, source)
	f.wantAllStored("repo", "importing", "false")
	f.wantAllStored("repo", "provider.type", "github")

	f = newExample(t, "platform_repo")
	f.failNext("GET", "/store-front", emulator.Fault{Times: 100, Lag: true})
	_, err := f.tryApply(State{}, source)
	f.wantError(err, "import seems to have failed")
}

func TestRepoWebhookSecretIsClearedOnlyOnPurpose(t *testing.T) {
	f := newExample(t, "platform_repo_webhook")
	state := f.apply(State{}, Doc{"secret": "signing-key"})
	f.apply(f.must(f.Import(f.Example.Type, "acme/web/store-front/previews")), Doc{"enabled": false})
	f.wantAllStored("repo_webhook", "secret", "signing-key")
	f.apply(state, nil)
	f.wantAllStored("repo_webhook", "secret", "")
}
