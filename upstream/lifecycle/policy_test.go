package lifecycle

import "testing"

func TestPolicySetKeepsTheScopeOfAReference(t *testing.T) {
	c := newAccessCase(t, "policyset")
	must(c.Create("harness_platform_policy", Doc{"identifier": "wide", "name": "Wide", "rego": "package wide"}))
	c.config["policy_references"] = []any{Doc{"identifier": "account.wide", "severity": "warning"}}
	c.fail("POST", "/policysets", replyLost.Fault)
	state := must(c.Refresh(c.apply(State{}, nil)))
	c.wantHeld("policy_set", "policies.identifier", "account.wide")
	if changes := must(c.Plan(state, c.config)).Changes; len(changes) > 0 {
		t.Errorf("a plan shows %v", changes)
	}
}
