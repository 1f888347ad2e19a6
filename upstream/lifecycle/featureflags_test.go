package lifecycle

import (
	"fmt"
	"testing"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestFlagEnvironmentsAreSetAndRead(t *testing.T) {
	c := newAccessCase(t, "feature_flag")
	c.fail("POST", "/features", replyLost.Fault)
	state := c.apply(State{}, nil)
	c.wantHeld("feature_flag", "environments.staging.state", "on")

	c.apply(state, Doc{"environment": []any{Doc{
		"identifier": "staging", "state": "off", "add_target_rule": []any{Doc{"variation": "shown", "targets": []any{"kiosk"}}},
	}}})
	seen := tree.Object(must(c.Refresh(state)).Values["environment"])
	if got := fmt.Sprint(seen["state"], tree.At(seen, "add_target_rule.targets")); got != "off[kiosk]" {
		t.Errorf("a change made elsewhere is read as %s", got)
	}
}

func TestArchivedFlagCanBeEdited(t *testing.T) {
	c := newAccessCase(t, "feature_flag")
	c.apply(c.apply(State{}, Doc{"archived": true}), Doc{"archived": true, "name": "Retired"})
	c.wantHeld("feature_flag", "name", "Retired")
	c.wantHeld("feature_flag", "archived", "true")
}

func TestTargetGroupUpdateSurvivesALostReply(t *testing.T) {
	c := newAccessCase(t, "feature_flag_target_group")
	state := c.apply(State{}, Doc{"included": []any{"a", "b"}})
	c.fail("PATCH", "/staff", replyLost.Fault)
	c.apply(state, Doc{
		"included": []any{"b"}, "excluded": []any{"a"},
		"rule": []any{Doc{"attribute": "email", "op": "ends_with", "values": []any{"@example.com"}, "negate": true}},
	})
	c.wantHeld("feature_flag_target_group", "included", "[b]")
	c.wantHeld("feature_flag_target_group", "excluded", "[a]")
	c.wantHeld("feature_flag_target_group", "rules.negate", "true")
}

func TestTargetImportNeedsTheEnvironment(t *testing.T) {
	c := newAccessCase(t, "feature_flag_target")
	_, err := c.Import(c.Example.Type, "acme/web/kiosk")
	c.wantRefusal(err, "<identifier>/<environment>")
}
