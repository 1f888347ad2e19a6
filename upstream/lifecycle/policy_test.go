package lifecycle

import "testing"

func TestPolicySetKeepsTheScopeOfAReference(t *testing.T) {
	f := newExample(t, "platform_policyset")
	f.must(f.Create("harness_platform_policy", Doc{"identifier": "wide", "name": "Wide", "rego": "package wide"}))
	f.config["policy_references"] = []any{Doc{"identifier": "account.wide", "severity": "warning"}}
	f.failNext("POST", "/policysets", replyLost.Fault)
	state := f.refresh(f.apply(State{}, nil))
	f.wantAllStored("policy_set", "policies.identifier", "account.wide")
	f.wantNoChange(state, f.config)
}
