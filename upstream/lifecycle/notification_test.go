package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const eventData = "notification_conditions.notification_event_configs.notification_event_data"

func TestNotificationChannelsOfEachScopeAreApart(t *testing.T) {
	f := newExample(t, "platform_central_notification_channel")
	scopes := map[string]Doc{"on_call": {"org": nil, "project": nil}, "acme/on_call": {"project": nil}, "acme/web/on_call": {}}
	for id, scope := range scopes {
		scope["name"] = id
		f.apply(State{}, scope)
	}
	for id := range scopes {
		assert.Equal(t, id, f.must(f.Import(f.Example.Type, id)).Values["name"])
	}
	_, err := f.Lookup(f.Example.Type, Doc{"identifier": "nope", "org": "acme", "project": "web"})
	f.wantError(err, "in project acme/web")
	delete(f.config, "org")
	f.wantInvalid(nil, "needs `org`")
}

func TestNotificationRuleSendsTypedDetails(t *testing.T) {
	f := newExample(t, "platform_central_notification_rule")
	tree.Put(f.config, eventData, Doc{"type": "PIPELINE", "scope_identifiers": "web, shop", "colour": "red"})
	f.wantWarning(nil, `not sent: ["colour"]`)
	state := f.apply(State{}, nil)
	f.wantSettled(state, f.config)
	f.wantAllStored("central_notification_rule", eventData, "map[scope_identifiers:[web shop] type:PIPELINE]")

	tree.Put(f.config, eventData, Doc{"type": "SERVICE_LEVEL_OBJECTIVE", "error_budget_remaining_minutes": "soon"})
	f.wantInvalid(nil, `"soon" is not a number`)
}

func TestPipelineNotificationRuleImpliesTheTypeOfItsDetails(t *testing.T) {
	f := newExample(t, "platform_pipeline_central_notification_rule")
	tree.Put(f.config, eventData, []any{Doc{"scope_identifiers": []any{"web"}}})
	f.wantSettled(f.apply(State{}, nil), f.config)
	f.wantAllStored("central_notification_rule", eventData, "map[scope_identifiers:[web] type:PIPELINE]")
}

func TestGitWebhookIsDisabledOnlyWhenAskedTo(t *testing.T) {
	f := newExample(t, "platform_gitx_webhook")
	state := f.apply(State{}, nil)
	f.wantAllStored("gitx_webhook", "is_enabled", "true")
	state = f.apply(state, Doc{"is_enabled": false})
	state = f.apply(state, Doc{"name": "Renamed"})
	f.wantAllStored("gitx_webhook", "is_enabled", "false")
	f.must(f.Delete(state))

	f.failNext("PUT", "/storefront", emulator.Fault{Status: 403})
	state, err := f.tryApply(State{}, Doc{"is_enabled": false})
	if err == nil || !state.Exists() {
		t.Fatalf("want an error and a tracked webhook, got %v and %v", err, state.Values)
	}
	f.apply(f.refresh(state), Doc{"is_enabled": false})
	f.wantAllStored("gitx_webhook", "is_enabled", "false")
}

// The official provider's read code says that details with no scopes may come back as null.
func TestNotificationRuleSettlesWithOrWithoutBareDetails(t *testing.T) {
	bare := Doc{"type": "PIPELINE"}
	for name, written := range map[string]any{"central_notification_rule": bare, "pipeline_central_notification_rule": []any{bare}} {
		for _, sides := range [][2]any{{written, nil}, {nil, bare}} {
			f := newExample(t, "platform_"+name)
			tree.Put(f.config, eventData, sides[0])
			state := f.apply(State{}, nil)
			f.editStored(f.only("central_notification_rule"), eventData, sides[1])
			f.wantDrift(state, false)
		}
	}
}
