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

func TestRepoDescriptionMayEndInANewline(t *testing.T) {
	f := newExample(t, "platform_repo")
	f.converge(f.converge(State{}, Doc{"description": "The shop\n"}), Doc{"description": " The new shop\n"})
	f.wantAllStored("repo", "description", "The new shop")
}

func TestRepoWebhookMayRepeatATrigger(t *testing.T) {
	f := newExample(t, "platform_repo_webhook")
	f.config["triggers"] = []any{"tag_created", "branch_created", "tag_created"}
	state := f.converge(State{}, nil)
	f.wantAllStored("repo_webhook", "triggers", "[tag_created branch_created]")
	f.editStored(f.only("repo_webhook"), "triggers", []any{"tag_created"})
	f.wantDrift(state, true)
}

func TestRepoRuleDropsItsLastStatusCheck(t *testing.T) {
	f := newExample(t, "platform_repo_rule_branch")
	f.converge(f.converge(State{}, Doc{"policies": []any{Doc{"require_status_checks": []any{"build"}}}}), nil)
	f.wantAllStored("repo_rule", "definition.pullreq.status_checks.require_identifiers", "[]")
}

func TestRepoRuleTakesStrategiesInAnyCaseAndOrder(t *testing.T) {
	f := newExample(t, "platform_repo_rule_branch")
	f.converge(State{}, Doc{"policies": []any{Doc{"allow_merge_strategies": []any{"Squash", "merge"}}}})
	f.wantAllStored("repo_rule", "definition.pullreq.merge.strategies_allowed", "[merge squash]")
}
