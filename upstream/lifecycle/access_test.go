package lifecycle

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// accessCase is a stack on which a resource's example is ready to be created.
type accessCase struct {
	*testing.T
	*Stack
	config Doc
}

func newAccessCase(t *testing.T, name string) accessCase {
	s := NewStack(t, emulator.Options{})
	return accessCase{t, s, s.Prepare(t, "harness_platform_"+name)}
}

// apply lays changes over the configuration. A nil removes an attribute.
func (c accessCase) apply(state State, changes Doc) State {
	c.Helper()
	state, err := c.try(state, changes)
	if err != nil {
		c.Fatal(err)
	}
	return state
}

func (c accessCase) try(state State, changes Doc) (State, error) {
	config := maps.Clone(c.config)
	maps.Copy(config, changes)
	maps.DeleteFunc(config, func(_ string, value any) bool { return value == nil })
	state.Type = c.Example.Type
	return c.Apply(state, config)
}

// fail strikes the next write whose path ends in this way.
func (c accessCase) fail(method, suffix string, fault emulator.Fault) {
	fault.Times = cmp.Or(fault.Times, 1)
	fault.Match = func(r emulator.Request) bool { return r.Method == method && strings.HasSuffix(r.Path, suffix) }
	c.Emulator.Inject(fault)
}

// held returns the text at a path of each object of a kind on the server.
func (c accessCase) held(kind, path string) (texts []string) {
	for _, object := range c.Emulator.Objects() {
		if object.Kind == kind {
			texts = append(texts, fmt.Sprint(tree.At(object.Data, path)))
		}
	}
	slices.Sort(texts)
	return texts
}

func (c accessCase) wantHeld(kind, path string, want ...string) {
	c.Helper()
	if got := c.held(kind, path); !slices.Equal(got, want) {
		c.Errorf("the server's %s has %s %q, want %q", kind, path, got, want)
	}
}

func (c accessCase) wantRefusal(err error, words string) {
	c.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		c.Errorf("want an error with %q, got %v", words, err)
	}
}

func TestAssignmentRefusesTwoPrincipals(t *testing.T) {
	c := newAccessCase(t, "role_assignments")
	c.config["principal"] = []any{Doc{"type": "USER", "identifier": "a"}, Doc{"type": "USER", "identifier": "b"}}
	_, err := c.Validate(c.Example.Type, c.config)
	c.wantRefusal(err, "only one")
}

func TestAssignmentWithNoIdentifierIsMadeOnce(t *testing.T) {
	c := newAccessCase(t, "role_assignments")
	c.fail("POST", "/roleassignments", replyLost.Fault)
	state := c.apply(State{}, nil)
	c.wantHeld("role_assignment", "identifier", state.ID())
}

func TestAssignmentUpdateLocksNobodyOut(t *testing.T) {
	c := newAccessCase(t, "role_assignments")
	state, err := c.try(c.apply(State{}, nil), Doc{"role_identifier": "mistyped"})
	c.wantRefusal(err, "the old grant stays")
	c.wantHeld("role_assignment", "roleIdentifier", "_project_viewer")

	c.fail("POST", "/roleassignments", emulator.Fault{Times: 2, Status: 403})
	state, err = c.try(state, Doc{"role_identifier": "_project_admin"})
	c.wantRefusal(err, "stays missing")
	c.wantHeld("role_assignment", "roleIdentifier")
	c.apply(state, Doc{"role_identifier": "_project_admin"})
	c.wantHeld("role_assignment", "roleIdentifier", "_project_admin")
}

func TestAssignmentFollowsAChangedRoleReference(t *testing.T) {
	c := newAccessCase(t, "role_assignments")
	delete(c.config, "role_identifier")
	state := c.apply(State{}, Doc{"role_reference": []any{Doc{"identifier": "_organization_viewer", "scope_level": "organization"}}})
	c.apply(state, Doc{"role_reference": []any{Doc{"identifier": "_organization_admin", "scope_level": "organization"}}})
	c.wantHeld("role_assignment", "roleIdentifier", "_organization_admin")
}

func TestUserGroupMembers(t *testing.T) {
	c := newAccessCase(t, "usergroup")
	c.config["user_emails"] = []any{"Primary@Example.com", "backup@example.com"}
	state := must(c.Refresh(c.apply(State{}, nil)))
	if changes := must(c.Plan(state, c.config)).Changes; len(changes) > 0 {
		t.Errorf("the server's spelling of an address shows as %v", changes)
	}
	if imported := must(c.Import(c.Example.Type, "acme/web/on_call")); len(tree.Texts(imported.Values, "user_emails")) != 2 {
		t.Errorf("an import has the members %v", imported.Values["user_emails"])
	}

	c.fail("GET", "/v2/user-groups/on_call", emulator.Fault{
		Status: 400, Body: `{"code":"RESOURCE_NOT_FOUND_EXCEPTION","message":"HTTP 404 Not Found"}`,
	})
	if changes := Differences(state.Values, must(c.Refresh(state)).Values); len(changes) > 0 {
		t.Errorf("a server without the second version shows %v", changes)
	}

	c.apply(state, Doc{"user_emails": []any{}})
	if len(must(c.Plan(must(c.Refresh(state)), c.config)).Changes) == 0 {
		t.Error("the removal of every member does not show")
	}
}

func TestUserUpdateMovesGroupsAndRoles(t *testing.T) {
	c := newAccessCase(t, "user")
	for _, group := range []string{"day", "night"} {
		must(c.Create("harness_platform_usergroup", Doc{"identifier": group, "name": group, "org_id": "acme", "project_id": "web"}))
	}
	bindings := func(roles ...string) (blocks []any) {
		for _, role := range roles {
			blocks = append(blocks, Doc{"role_identifier": role, "resource_group_identifier": "_all_project_level_resources"})
		}
		return blocks
	}
	state := c.apply(State{}, Doc{"user_groups": []any{"day"}, "role_bindings": bindings("_a", "_b")})
	c.wantHeld("role_assignment", "roleIdentifier", "_a", "_b")
	c.apply(state, Doc{"user_groups": []any{"night"}, "role_bindings": bindings("_b", "_c")})
	c.wantHeld("role_assignment", "roleIdentifier", "_b", "_c")
	night, _ := c.Emulator.Object("user_group", "acme", "web", "night")
	if members := tree.Texts(night.Data, "users"); len(members) != 1 {
		t.Errorf("the new group has the members %v", members)
	}
	c.wantHeld("user_group", "users", "[]", fmt.Sprint(night.Data["users"]))
}

func TestUserIsNotMistakenForALongerAddress(t *testing.T) {
	c := newAccessCase(t, "user")
	c.apply(State{}, Doc{"email": "lead-auditor@example.com"})
	_, err := c.Lookup(c.Example.Type, Doc{"email": "auditor@example.com", "org_id": "acme", "project_id": "web"})
	c.wantRefusal(err, "there is none")
}

func TestUserWhoIsOnlyInvitedIsNotTracked(t *testing.T) {
	c := newAccessCase(t, "user")
	c.fail("POST", "/user/users", emulator.Fault{
		Body: `{"status":"SUCCESS","data":{"addUserResponseMap":{"auditor@example.com":"USER_INVITED_SUCCESSFULLY"}}}`,
	})
	state, err := c.try(State{}, nil)
	if c.wantRefusal(err, "invitation"); state.Exists() {
		t.Error("it is in state")
	}
}

func TestKeysHaveTheirValueOrFail(t *testing.T) {
	for name, want := range map[string]struct{ route, kind, attribute string }{
		"token":         {"/token", "token", "value"},
		"delegatetoken": {"/delegate-token-ng", "delegate_token", "value"},
		"ff_api_key":    {"/apikey", "feature_flag_api_key", "api_key"},
	} {
		t.Run(name, func(t *testing.T) {
			c := newAccessCase(t, name)
			state := c.apply(State{}, nil)
			if value := tree.Text(state.Values, want.attribute); value == "" || must(c.Refresh(state)).Values[want.attribute] != value {
				t.Errorf("the value %q is empty, or changes with a refresh", value)
			}

			c = newAccessCase(t, name)
			c.fail("POST", want.route, replyLost.Fault)
			state, err := c.try(State{}, nil)
			if untraceable[c.Example.Type] != "" {
				c.wantRefusal(err, "delete it in Harness")
			} else if err != nil || tree.Text(state.Values, want.attribute) == "" {
				t.Errorf("after a lost reply it has no value (%v)", err)
			}
			c.wantHeld(want.kind, "name", tree.Text(c.config, "name"))
		})
	}
}

func TestDeletingADelegateTokenRevokesIt(t *testing.T) {
	c := newAccessCase(t, "delegatetoken")
	state := c.apply(c.apply(State{}, nil), nil)
	c.wantHeld("delegate_token", "status", "ACTIVE")
	must(c.Delete(state))
	c.wantHeld("delegate_token", "status", "REVOKED")
	_, err := c.try(must(c.Refresh(state)), Doc{"token_status": "ACTIVE"})
	c.wantRefusal(err, "another name")
}

func TestResourceGroupWithNoScopesIsFoundAfterALostReply(t *testing.T) {
	c := newAccessCase(t, "resource_group")
	c.fail("POST", "/resourcegroup", replyLost.Fault)
	c.apply(State{}, nil)
	c.wantHeld("resource_group", "includedScopes.filter", "EXCLUDING_CHILD_SCOPES")
}
