package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPolicySetKeepsTheScopeOfAReference(t *testing.T) {
	f := newExample(t, "platform_policyset")
	f.must(f.Create("harness_platform_policy", Doc{"identifier": "wide", "name": "Wide", "rego": "package wide"}))
	f.config["policy_references"] = []any{Doc{"identifier": "account.wide", "severity": "warning"}}
	f.failNext("POST", "/policysets", replyLost.Fault)
	state := f.refresh(f.apply(State{}, nil))
	f.wantAllStored("policy_set", "policies.identifier", "account.wide")
	f.wantNoChange(state, f.config)

	imported := f.must(f.Import(state.Type, "acme/web/"+state.ID()))
	f.converge(imported, Doc{"name": "Renamed", "policy_references": nil})
	f.wantAllStored("policy_set", "policies.identifier", "account.wide")
}

func TestPolicyIsReadAndWrittenOnItsBranch(t *testing.T) {
	f := newExample(t, "platform_policy")
	f.config = f.configWith(Doc{
		"git_connector_ref": "github", "git_repo": "rules", "git_path": "described.rego", "git_branch": "main", "rego": "package zero",
	})
	state := f.converge(State{}, nil)
	f.config = f.configWith(Doc{"git_branch": "draft", "git_is_new_branch": true, "git_base_branch": "main"})
	state = f.converge(f.converge(state, Doc{"rego": "package one"}), Doc{"rego": "package two"})
	f.wantAllStored("policy", "branches.draft.rego", "package two")
	f.wantAllStored("policy", "rego", "package zero")

	f.editStored(f.only("policy"), "branches", nil)
	state = f.refresh(state)
	assert.Equal(t, "package zero", state.Values["rego"], "with its branch deleted, it is read from the base")
	state = f.converge(state, Doc{"rego": "package three"})
	f.converge(state, Doc{"rego": "package four", "git_branch": "main", "git_is_new_branch": nil})
	f.wantAllStored("policy", "rego", "package four")
}
