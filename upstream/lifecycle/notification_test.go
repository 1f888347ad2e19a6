package lifecycle

import (
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

const eventData = "notification_conditions.notification_event_configs.notification_event_data"

func TestNotificationChannelsOfEachScopeAreApart(t *testing.T) {
	c := newAccessCase(t, "central_notification_channel")
	scopes := map[string]Doc{"on_call": {"org": nil, "project": nil}, "acme/on_call": {"project": nil}, "acme/web/on_call": {}}
	for id, scope := range scopes {
		scope["name"] = id
		c.apply(State{}, scope)
	}
	for id := range scopes {
		if name := must(c.Import(c.Example.Type, id)).Values["name"]; name != id {
			t.Errorf("importing %s gives %v", id, name)
		}
	}
	_, err := c.Lookup(c.Example.Type, Doc{"identifier": "nope", "org": "acme", "project": "web"})
	c.wantRefusal(err, "in project acme/web")
	delete(c.config, "org")
	_, err = c.Validate(c.Example.Type, c.config)
	c.wantRefusal(err, "needs `org`")
}

func TestNotificationRuleSendsTypedDetails(t *testing.T) {
	c := newAccessCase(t, "central_notification_rule")
	tree.Put(c.config, eventData, Doc{"type": "PIPELINE", "scope_identifiers": "web, shop", "colour": "red"})
	c.wantWarning(`not sent: ["colour"]`)
	state := c.apply(State{}, nil)
	c.wantSettled(state)
	c.wantHeld("central_notification_rule", eventData, "map[scope_identifiers:[web shop] type:PIPELINE]")

	tree.Put(c.config, eventData, Doc{"type": "SERVICE_LEVEL_OBJECTIVE", "error_budget_remaining_minutes": "soon"})
	_, err := c.Validate(c.Example.Type, c.config)
	c.wantRefusal(err, `"soon" is not a number`)
}

func TestPipelineNotificationRuleImpliesTheTypeOfItsDetails(t *testing.T) {
	c := newAccessCase(t, "pipeline_central_notification_rule")
	tree.Put(c.config, eventData, []any{Doc{"scope_identifiers": []any{"web"}}})
	c.wantSettled(c.apply(State{}, nil))
	c.wantHeld("central_notification_rule", eventData, "map[scope_identifiers:[web] type:PIPELINE]")
}

func TestGitWebhookIsDisabledOnlyWhenAskedTo(t *testing.T) {
	c := newAccessCase(t, "gitx_webhook")
	state := c.apply(State{}, nil)
	c.wantHeld("gitx_webhook", "is_enabled", "true")
	state = c.apply(state, Doc{"is_enabled": false})
	state = c.apply(state, Doc{"name": "Renamed"})
	c.wantHeld("gitx_webhook", "is_enabled", "false")
	must(c.Delete(state))

	c.fail("PUT", "/storefront", emulator.Fault{Status: 403})
	state, err := c.try(State{}, Doc{"is_enabled": false})
	if err == nil || !state.Exists() {
		t.Fatalf("want an error and a tracked webhook, got %v and %v", err, state.Values)
	}
	c.apply(must(c.Refresh(state)), Doc{"is_enabled": false})
	c.wantHeld("gitx_webhook", "is_enabled", "false")
}
