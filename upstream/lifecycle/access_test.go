package lifecycle

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestAssignmentRefusesTwoPrincipals(t *testing.T) {
	f := newExample(t, "platform_role_assignments")
	f.config["principal"] = []any{Doc{"type": "USER", "identifier": "a"}, Doc{"type": "USER", "identifier": "b"}}
	f.wantInvalid(nil, "only one")
}

func TestAssignmentWithNoIdentifierIsMadeOnce(t *testing.T) {
	f := newExample(t, "platform_role_assignments")
	f.failNext("POST", "/roleassignments", replyLost.Fault)
	state := f.apply(State{}, nil)
	f.wantAllStored("role_assignment", "identifier", state.ID())
}

func TestAssignmentUpdateLocksNobodyOut(t *testing.T) {
	f := newExample(t, "platform_role_assignments")
	state, err := f.tryApply(f.apply(State{}, nil), Doc{"role_identifier": "mistyped"})
	f.wantError(err, "the old grant stays")
	f.wantAllStored("role_assignment", "roleIdentifier", "_project_viewer")

	f.failNext("POST", "/roleassignments", emulator.Fault{Times: 2, Status: 403})
	state, err = f.tryApply(state, Doc{"role_identifier": "_project_admin"})
	f.wantError(err, "stays missing")
	f.wantAllStored("role_assignment", "roleIdentifier")
	f.apply(state, Doc{"role_identifier": "_project_admin"})
	f.wantAllStored("role_assignment", "roleIdentifier", "_project_admin")
}

func TestAssignmentIsRestoredWhenTheNewOneGetsNoAnswer(t *testing.T) {
	f := newExample(t, "platform_role_assignments")
	state := f.apply(State{}, nil)
	f.failContaining("_project_admin", emulator.Fault{Status: 503})
	state, err := f.tryApply(state, Doc{"role_identifier": "_project_admin"})
	f.wantError(err, "the old grant stays")
	f.wantAllStored("role_assignment", "roleIdentifier", "_project_viewer")

	f.Emulator.Inject(emulator.Fault{Status: 503, Match: requestTo("POST", "/roleassignments")})
	state, err = f.tryApply(state, Doc{"role_identifier": "_project_admin"})
	f.wantError(err, "may be missing")
	f.Emulator.ClearFaults()
	f.apply(state, Doc{"role_identifier": "_project_viewer"})
	f.wantAllStored("role_assignment", "roleIdentifier", "_project_viewer")
}

func TestAssignmentFollowsAChangedRoleReference(t *testing.T) {
	f := newExample(t, "platform_role_assignments")
	delete(f.config, "role_identifier")
	state := f.apply(State{}, Doc{"role_reference": []any{Doc{"identifier": "_organization_viewer", "scope_level": "organization"}}})
	f.apply(state, Doc{"role_reference": []any{Doc{"identifier": "_organization_admin", "scope_level": "organization"}}})
	f.wantAllStored("role_assignment", "roleIdentifier", "_organization_admin")
}

func TestUserGroupMembers(t *testing.T) {
	f := newExample(t, "platform_usergroup")
	f.config["user_emails"] = []any{"Primary@Example.com", "backup@example.com"}
	state := f.refresh(f.apply(State{}, nil))
	f.wantNoChange(state, f.config)
	if imported := f.must(f.Import(f.Example.Type, "acme/web/on_call")); len(tree.Texts(imported.Values, "user_emails")) != 2 {
		t.Errorf("an import has the members %v", imported.Values["user_emails"])
	}

	f.failNext("GET", "/v2/user-groups/on_call", emulator.Fault{
		Status: 400, Body: `{"code":"RESOURCE_NOT_FOUND_EXCEPTION","message":"HTTP 404 Not Found"}`,
	})
	assert.Empty(t, Differences(state.Values, f.refresh(state).Values))

	f.apply(state, Doc{"user_emails": []any{}})
	assert.NotEmpty(t, f.plan(f.refresh(state), f.config).Changes, "the removal of every member does not show")
}

func TestUserUpdateMovesGroupsAndRoles(t *testing.T) {
	f := newExample(t, "platform_user")
	for _, group := range []string{"day", "night"} {
		f.must(f.Create("harness_platform_usergroup", Doc{"identifier": group, "name": group, "org_id": "acme", "project_id": "web"}))
	}
	bindings := func(roles ...string) (blocks []any) {
		for _, role := range roles {
			blocks = append(blocks, Doc{"role_identifier": role, "resource_group_identifier": "_all_project_level_resources"})
		}
		return blocks
	}
	state := f.apply(State{}, Doc{"user_groups": []any{"day"}, "role_bindings": bindings("_a", "_b")})
	f.wantAllStored("role_assignment", "roleIdentifier", "_a", "_b")
	f.apply(state, Doc{"user_groups": []any{"night"}, "role_bindings": bindings("_b", "_c")})
	f.wantAllStored("role_assignment", "roleIdentifier", "_b", "_c")
	night, _ := f.Emulator.Object("user_group", "acme", "web", "night")
	assert.Len(t, tree.Texts(night.Data, "users"), 1)
	f.wantAllStored("user_group", "users", "[]", fmt.Sprint(night.Data["users"]))
}

func TestUserIsNotMistakenForALongerAddress(t *testing.T) {
	f := newExample(t, "platform_user")
	f.apply(State{}, Doc{"email": "lead-auditor@example.com"})
	_, err := f.Lookup(f.Example.Type, Doc{"email": "auditor@example.com", "org_id": "acme", "project_id": "web"})
	f.wantError(err, "there is none")
}

func TestUserWhoIsOnlyInvitedIsNotTracked(t *testing.T) {
	f := newExample(t, "platform_user")
	f.failNext("POST", "/user/users", emulator.Fault{
		Body: `{"status":"SUCCESS","data":{"addUserResponseMap":{"auditor@example.com":"USER_INVITED_SUCCESSFULLY"}}}`,
	})
	state, err := f.tryApply(State{}, nil)
	f.wantError(err, "invitation")
	assert.False(t, state.Exists(), "it is in state")
}

func TestKeysHaveTheirValueOrFail(t *testing.T) {
	for name, want := range map[string]struct{ route, kind, attribute string }{
		"token":         {"/token", "token", "value"},
		"delegatetoken": {"/delegate-token-ng", "delegate_token", "value"},
		"ff_api_key":    {"/apikey", "feature_flag_api_key", "api_key"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newExample(t, "platform_"+name)
			state := f.apply(State{}, nil)
			if value := tree.Text(state.Values, want.attribute); value == "" || f.refresh(state).Values[want.attribute] != value {
				t.Errorf("the value %q is empty, or changes with a refresh", value)
			}

			f = newExample(t, "platform_"+name)
			f.failNext("POST", want.route, replyLost.Fault)
			state, err := f.tryApply(State{}, nil)
			if untraceable[f.Example.Type] != "" {
				f.wantError(err, "delete it in Harness")
			} else if err != nil || tree.Text(state.Values, want.attribute) == "" {
				t.Errorf("after a lost reply it has no value (%v)", err)
			}
			f.wantAllStored(want.kind, "name", tree.Text(f.config, "name"))
		})
	}
}

func TestDeletingADelegateTokenRevokesIt(t *testing.T) {
	f := newExample(t, "platform_delegatetoken")
	state := f.apply(f.apply(State{}, nil), nil)
	f.wantAllStored("delegate_token", "status", "ACTIVE")
	f.must(f.Delete(state))
	f.wantAllStored("delegate_token", "status", "REVOKED")
	_, err := f.tryApply(f.refresh(state), Doc{"token_status": "ACTIVE"})
	f.wantError(err, "another name")
}

func TestResourceGroupWithNoScopesIsFoundAfterALostReply(t *testing.T) {
	f := newExample(t, "platform_resource_group")
	f.failNext("POST", "/resourcegroup", replyLost.Fault)
	f.apply(State{}, nil)
	f.wantAllStored("resource_group", "includedScopes.filter", "EXCLUDING_CHILD_SCOPES")
}

func TestResourceGroupWithNoScopesIsTheSameAfterARefresh(t *testing.T) {
	f := newExample(t, "platform_resource_group")
	state := f.apply(State{}, nil)
	assert.Empty(t, Differences(state.Values, f.refresh(state).Values))
	state = f.apply(state, Doc{"description": "changed"})
	assert.Empty(t, Differences(state.Values, f.refresh(state).Values))
	f.wantAllStored("resource_group", "includedScopes.filter", "EXCLUDING_CHILD_SCOPES")
	assert.Len(t, f.must(f.Import(state.Type, "acme/web/"+state.ID())).Values["included_scopes"], 1)

	f.editStored(f.only("resource_group"), "includedScopes", []any{Doc{"filter": "INCLUDING_CHILD_SCOPES", "accountIdentifier": "emulated"}})
	f.wantDrift(state, true)
}
