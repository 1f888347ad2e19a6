package lifecycle

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestAccessKeyThatIsGoneIsDeletedWithoutRetries(t *testing.T) {
	for name, kind := range map[string]string{"apikey": "api_key", "token": "token"} {
		f := newExample(t, "platform_"+name)
		state := f.apply(State{}, nil)
		f.failNext("DELETE", state.ID(), emulator.Fault{Status: 500, Body: `{"status":"ERROR","code":"UNKNOWN_ERROR"}`})
		f.must(f.Delete(state))
		f.wantAllStored(kind, "name")

		said := len(f.Messages())
		assert.False(t, f.refresh(state).Exists(), name)
		f.must(f.Delete(state))
		assert.Empty(t, f.Messages()[said:], name)
	}
}

func TestAccessDefaultsOfHarnessSettle(t *testing.T) {
	for _, want := range []struct {
		name, kind, input, path string
		own                     any
		usual                   string
	}{
		{"apikey", "api_key", "default_time_to_expire_token", "defaultTimeToExpireToken", 1000, "2592000000"},
		{"ip_allowlist", "ip_allowlist", "allowed_source_type", "allowed_source_type", []any{"UI"}, "[API UI]"},
		{
			"resource_group", "resource_group", "included_scopes", "includedScopes.filter",
			[]any{inWeb(Doc{"filter": "INCLUDING_CHILD_SCOPES", "account_id": emulator.AccountID})}, "EXCLUDING_CHILD_SCOPES",
		},
	} {
		t.Run(want.name, func(t *testing.T) {
			f := newExample(t, "platform_"+want.name)
			delete(f.config, want.input)
			state := f.converge(f.converge(State{}, nil), Doc{want.input: want.own})
			f.converge(state, nil)
			f.wantAllStored(want.kind, want.path, want.usual)
		})
	}
}

func TestAccessInputsThatHarnessOverridesWarnAndSettle(t *testing.T) {
	for name, changes := range map[string]Doc{
		"role_assignments": {"managed": true}, "token": {"valid": true, "valid_from": 4_000_000_000_000},
		"resource_group": {"allowed_scope_levels": []any{"account"}},
	} {
		t.Run(name, func(t *testing.T) {
			f := newExample(t, "platform_"+name)
			f.wantWarning(changes, "Harness")
			f.converge(State{}, changes)
		})
	}
}

func TestAccessRoleOfAnotherLevelWarns(t *testing.T) {
	newExample(t, "platform_roles").wantWarning(Doc{"allowed_scope_levels": []any{"project", "account"}}, `is "account"`)
}

func TestAccessTokenWithAScheduledExpiryIsEdited(t *testing.T) {
	f := newExample(t, "platform_token")
	f.config["scheduled_expire_time"] = 4_000_000_000_000
	state := f.converge(f.converge(State{}, nil), Doc{"description": "edited"})
	_, err := f.tryApply(state, Doc{"scheduled_expire_time": 4_100_000_000_000})
	f.wantError(err, "scheduledExpireTime")
}

func TestAccessTokenIsNotMistakenForOneOfANarrowerScope(t *testing.T) {
	f := newExample(t, "platform_token")
	f.apply(State{}, nil)
	_, err := f.Lookup(f.Example.Type, f.configWith(Doc{"org_id": nil, "project_id": nil, "name": nil}))
	f.wantError(err, "there is none")
}

func TestAccessServiceAccountWithCapitalsInItsAddressIsEdited(t *testing.T) {
	f := newExample(t, "platform_service_account")
	f.config["email"] = "Release-Bot@Example.com"
	f.converge(f.converge(State{}, nil), Doc{"description": "edited"})
}

func TestAccessAssignmentToAUserKeepsItsScopeLevel(t *testing.T) {
	f := newExample(t, "platform_role_assignments")
	f.converge(State{}, Doc{"principal": []any{Doc{"type": "USER", "identifier": "u1", "scope_level": "account"}}})
}

func TestAccessAssignmentThatIsGoneIsUpdated(t *testing.T) {
	f := newExample(t, "platform_role_assignments")
	state := f.apply(State{}, nil)
	f.Emulator.Remove(f.only("role_assignment"))
	f.converge(state, Doc{"role_identifier": "_project_admin"})
}

func TestAccessSearchesTakeTextAsText(t *testing.T) {
	f := newExample(t, "platform_user")
	f.converge(State{}, Doc{"email": "a+ci@example.com"})
	f.Emulator.Put(emulator.Object{
		Kind: "user_group", ID: "eu", Data: Doc{"identifier": "eu", "name": "Ops (EU)", "accountIdentifier": emulator.AccountID},
	})
	assert.Equal(t, "eu", f.lookup("harness_platform_usergroup", Doc{"name": "Ops (EU)"})["identifier"])
}

func TestAccessUserLeavesAGroupThatIsGone(t *testing.T) {
	f := newExample(t, "platform_user")
	group := f.create("platform_usergroup", inWeb(Doc{"identifier": "day", "name": "day"}))
	state := f.apply(State{}, Doc{"user_groups": []any{"day"}})
	f.must(f.Delete(group))
	f.converge(state, nil)
}

func TestAccessUserBindingWithNoResourceGroupChanges(t *testing.T) {
	f := newExample(t, "platform_user")
	state := f.apply(State{}, Doc{"role_bindings": []any{Doc{"role_identifier": "_project_admin"}}})
	f.wantAllStored("role_assignment", "roleIdentifier", "_project_admin")
	f.converge(state, Doc{"role_bindings": []any{Doc{"role_identifier": "_project_viewer"}}})
	f.wantAllStored("role_assignment", "roleIdentifier", "_project_viewer")
}

func TestAccessUserOfAProjectIsOneOfTheAccount(t *testing.T) {
	f := newExample(t, "platform_user")
	f.apply(State{}, nil)
	_, err := f.tryApply(State{}, Doc{"org_id": nil, "project_id": nil, "role_bindings": nil})
	f.wantError(err, "narrower scope", "import")
}

func TestAccessGroupSaysWhomHarnessLeftOut(t *testing.T) {
	f := newExample(t, "platform_usergroup")
	f.create("platform_user", Doc{"email": "backup@example.com", "user_groups": []any{"_account_all_users"}})
	state := f.apply(State{}, nil)
	f.wantMessage(`left out "backup@example.com"`)
	assert.Equal(t, []string{"primary@example.com"}, tree.Texts(state.Values, "user_emails"))
}

func TestAccessObjectsOfHarnessAreFound(t *testing.T) {
	f := newExample(t, "platform_user")
	user := f.apply(State{}, nil)
	everyone := f.lookup("harness_platform_usergroup", inWeb(Doc{"identifier": "_project_all_users"}))
	assert.Equal(t, []string{tree.Text(user.Values, "identifier")}, tree.Texts(everyone, "users"))
	group := f.lookup("harness_platform_resource_group", Doc{"identifier": "_all_resources_including_child_scopes"})
	assert.Equal(t, "INCLUDING_CHILD_SCOPES", tree.Text(group, "included_scopes.filter"))

	executor := tree.Texts(f.lookup("harness_platform_roles", inWeb(Doc{"identifier": "_pipeline_executor"})), "permissions")
	assert.Len(t, executor, 26)
	assert.Contains(t, executor, "core_pipeline_execute")
	_, err := f.Lookup("harness_platform_roles", Doc{"identifier": "_pipeline_executor"})
	f.wantError(err, "there is none")

	types := func(scope Doc) []string {
		found := map[string]bool{}
		for _, permission := range tree.Objects(f.lookup("harness_platform_permissions", scope), "permissions") {
			found[tree.Text(permission, "resource_type")] = true
		}
		return slices.Collect(maps.Keys(found))
	}
	assert.Subset(t, types(Doc{}), []string{"CCM_BUDGET", "GITOPS_AGENT"})
	assert.NotContains(t, types(inWeb()), "CCM_BUDGET")
}
