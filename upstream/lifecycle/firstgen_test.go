package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

type firstGenStack struct {
	*testing.T
	*Stack
}

func newFirstGenStack(t *testing.T) firstGenStack {
	t.Parallel()
	return firstGenStack{t, NewStack(t, StoppedClock())}
}

func (s firstGenStack) ok(state State, err error) State {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
	return state
}

func (s firstGenStack) wantError(err error, words ...string) {
	s.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			s.Errorf("want %q in the error: %v", word, err)
		}
	}
}

func (s firstGenStack) objects(kind string) []emulator.Object {
	return slices.DeleteFunc(s.Emulator.Objects(), func(o emulator.Object) bool { return o.Kind != "firstgen_"+kind })
}

// only returns the one object of a kind.
func (s firstGenStack) only(kind string) emulator.Object {
	s.Helper()
	objects := s.objects(kind)
	if len(objects) != 1 {
		s.Fatalf("want one %s, not %v", kind, objects)
	}
	return objects[0]
}

// inject makes the requests fail whose path or body holds a text.
func (s firstGenStack) inject(text string, fault emulator.Fault) {
	fault.Match = func(r emulator.Request) bool { return strings.Contains(r.Path+string(r.Body), text) }
	s.Emulator.Inject(fault)
}

func TestFirstGenCreateOverwritesNothing(t *testing.T) {
	for _, name := range []string{"harness_service_kubernetes", "harness_cloudprovider_aws", "harness_yaml_config"} {
		t.Run(name, func(t *testing.T) {
			s := newFirstGenStack(t)
			first := s.ApplyExample(t, name)
			start := len(s.Emulator.Requests())
			second, err := s.Create(name, s.Example.Config)
			s.wantError(err, "already exists", "import")
			if second.Exists() || slices.ContainsFunc(s.Emulator.Requests()[start:], func(r emulator.Request) bool { return r.Write }) {
				t.Errorf("%s was adopted or overwritten", first.ID())
			}
		})
	}
}

func TestFirstGenLostCreateReply(t *testing.T) {
	for name, c := range map[string]struct{ write, kind string }{
		"harness_application":        {"createApplication", "application"},
		"harness_git_connector":      {"createConnector", "connector"},
		"harness_service_kubernetes": {"upsert-entity", "service"},
		"harness_delegate_approval":  {"delegateApproveReject", "delegate"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := firstGenStack{t, NewStack(t, emulator.Options{})} // only a clock that runs tells new from old
			config := s.Prepare(t, name)
			s.inject(c.write, emulator.Fault{Times: 1, AfterWrite: true, Reset: true})
			if state := s.ok(s.Create(name, config)); state.ID() != s.only(c.kind).ID || s.Emulator.FaultsFired() != 1 {
				t.Errorf("the state has %q, after %d faults", state.ID(), s.Emulator.FaultsFired())
			}
		})
	}
	t.Run("undated", func(t *testing.T) {
		s := newFirstGenStack(t)
		config := s.Prepare(t, "harness_user_group")
		s.inject("createUserGroup", emulator.Fault{Times: 1, AfterWrite: true, Reset: true})
		_, err := s.Create("harness_user_group", config)
		s.wantError(err, "import", s.only("user_group").ID)
	})
}

func TestFirstGenRenameReplacesAService(t *testing.T) {
	s := newFirstGenStack(t)
	state := s.ApplyExample(t, "harness_service_kubernetes")
	s.Example.Config["name"] = "basket"
	if plan, err := s.Plan(state, s.Example.Config); err != nil || !plan.Replaces {
		t.Errorf("the plan is %v, %v", plan.Changes, err)
	}
}

func TestFirstGenUpdateKeepsTheRestOfTheFile(t *testing.T) {
	s := newFirstGenStack(t)
	state := s.ApplyExample(t, "harness_service_kubernetes")
	service := s.only("service")
	tree.Put(service.Data, "document.tags.owner", "payments")
	s.Emulator.Put(service)
	// The application's name is part of the service's path.
	application := s.only("application")
	application.Data["name"] = "market"
	s.Emulator.Put(application)

	s.Example.Config["description"] = "1.10"
	state = s.ok(s.Apply(state, s.Example.Config))
	document := s.only("service").Data["document"]
	if tree.Text(document, "tags.owner") != "payments" || state.Values["description"] != "1.10" {
		t.Errorf("the file has %v", document)
	}
	var values []string
	for _, variable := range tree.Objects(document, "configVariables") {
		values = append(values, tree.Text(variable, "value"))
	}
	if slices.Sort(values); !slices.Equal(values, []string{"3", "secretName:payment-gateway-key"}) {
		t.Errorf("the variables are %q", values)
	}
}

func TestFirstGenNamesStayText(t *testing.T) {
	const odd = `a") { id } \ $id %s {app} [x], é & b=#: ?`
	s := newFirstGenStack(t)
	application := s.ok(s.Create("harness_application", Doc{"name": odd}))
	group := s.ok(s.Create("harness_user_group", Doc{"name": odd}))
	if found, err := s.Lookup("harness_user_group", Doc{"name": odd}); err != nil || found["id"] != group.ID() {
		t.Errorf("the lookup gives %v, %v", found, err)
	}
	config := Doc{"app_id": application.ID(), "name": odd, "description": "x\ntype: OTHER"}
	service := s.ok(s.Refresh(s.ok(s.Create("harness_service_ecs", config))))
	if service.Values["name"] != odd || service.Values["description"] != config["description"] {
		t.Errorf("the state has %v", service.Values)
	}
	if s.ok(s.Delete(service)); len(s.objects("service")) != 0 {
		t.Error("the service was not deleted")
	}
	config["name"] = "../../other"
	_, err := s.Validate("harness_service_ecs", config)
	s.wantError(err, "`name`", "another path")
	_, err = s.Lookup("harness_delegate", Doc{"status": "not one word"})
	s.wantError(err, "`status`")
}

func TestFirstGenLackOfPermissionIsNotAbsence(t *testing.T) {
	s := newFirstGenStack(t)
	service := s.ApplyExample(t, "harness_service_kubernetes")
	application := s.ok(s.Import("harness_application", tree.Text(service.Values, "app_id")))
	s.inject("/api/graphql", emulator.Fault{Body: `{"data":null,"errors":[{"message":"User not authorized"}]}`})
	_, err := s.Refresh(application)
	s.wantError(err, "User not authorized", "exists")
	_, err = s.Delete(application)
	s.wantError(err, "User not authorized")

	s.inject("/directory", emulator.Fault{Status: 403, Body: `{"responseMessages":[{"code":"ACCESS_DENIED"}]}`})
	_, err = s.Refresh(application)
	s.wantError(err, "could not be told", "ACCESS_DENIED")

	s.Emulator.ClearFaults()
	s.Emulator.Remove(s.only("application"))
	if s.ok(s.Refresh(application)).Exists() || s.ok(s.Refresh(service)).Exists() {
		t.Error("a deleted application, or its service, is still found")
	}
	if s.ok(s.Delete(service)); !strings.Contains(strings.Join(s.Messages(), "\n"), "counts as deleted") {
		t.Errorf("the messages are %q", s.Messages())
	}
}

func TestFirstGenRefusedKeyIsNotAMissingUser(t *testing.T) {
	s := newFirstGenStack(t)
	user := s.ApplyExample(t, "harness_user")
	s.inject("", emulator.Fault{Status: 401, Body: `{"responseMessages":[{"code":"USER_DOES_NOT_EXIST","message":"User does not exist"}]}`})
	_, err := s.Refresh(user)
	s.wantError(err, "401", "harness:apiKey")
}

func TestFirstGenFailureInsideASuccessfulReply(t *testing.T) {
	s := newFirstGenStack(t)
	state, err := s.Create("harness_yaml_config", Doc{"path": "Setup/Applications/none/Pipelines/p.yaml", "content": "type: PIPELINE"})
	if s.wantError(err, "FAILED", "no application named none"); state.Exists() {
		t.Error("it is tracked")
	}
}

func TestFirstGenFileNeedsNoApplicationID(t *testing.T) {
	s := newFirstGenStack(t)
	config := s.Prepare(t, "harness_yaml_config")
	delete(config, "app_id")
	if state := s.ok(s.Refresh(s.ok(s.Create("harness_yaml_config", config)))); state.Values["name"] != "nightly" {
		t.Errorf("the state has %v", state.Values)
	}
}

func TestFirstGenUsageScopeOfAFile(t *testing.T) {
	s := newFirstGenStack(t)
	state := s.ApplyExample(t, "harness_cloudprovider_datacenter")
	provider := s.only("cloud_provider")
	filter := tree.Object(tree.At(provider.Data, "document.usageRestrictions.appEnvRestrictions.envFilter"))
	if !slices.Equal(tree.Texts(filter, "entityNames"), []string{"staging"}) {
		t.Errorf("the filter is %v", filter)
	}
	filter["filterTypes"] = []any{"SELECTED", "PROD"}
	s.Emulator.Put(provider)
	if scopes := tree.Objects(s.ok(s.Refresh(state)).Values, "usage_scope"); len(scopes) != 2 {
		t.Errorf("a class that was added elsewhere does not show in %v", scopes)
	}
	s.Emulator.Remove(s.only("environment"))
	_, err := s.Refresh(state)
	s.wantError(err, `environment "staging"`)
}

func TestFirstGenGroupKeepsPermissionsSetElsewhere(t *testing.T) {
	s := newFirstGenStack(t)
	config := Doc{"name": "ops"}
	group := s.ok(s.Create("harness_user_group", config))
	granted := s.ok(s.Create("harness_user_group_permissions",
		Doc{"user_group_id": group.ID(), "account_permissions": []any{"MANAGE_TAGS"}}))
	held := func() []string {
		return tree.Texts(s.only("user_group").Data, "permissions.accountPermissions.accountPermissionTypes")
	}
	config["notification_settings"] = []any{Doc{"slack_channel": "ops"}}
	if s.ok(s.Apply(s.ok(s.Refresh(group)), config)); len(held()) != 1 {
		t.Error("the group's update revoked them")
	}
	if s.ok(s.Delete(granted)); len(held()) != 0 {
		t.Error("deleting them did not revoke them")
	}
}

func TestFirstGenMemberships(t *testing.T) {
	s := newFirstGenStack(t)
	var groups []any
	for i := range 13 {
		groups = append(groups, s.ok(s.Create("harness_user_group", Doc{"name": fmt.Sprint("group ", i)})).ID())
	}
	config := Doc{"name": "Ops", "email": "Ops@example.com", "group_ids": groups[:1]}
	user := s.ok(s.Create("harness_user", config))
	// These take more than one page.
	for _, group := range groups[2:] {
		s.ok(s.Create("harness_add_user_to_group", Doc{"user_id": user.ID(), "group_id": group}))
	}
	config["group_ids"] = groups[1:2]
	s.ok(s.Apply(user, config))
	for i, group := range groups {
		membership, _ := s.Import("harness_add_user_to_group", fmt.Sprint(user.ID(), "/", group))
		if membership.Exists() != (i > 0) {
			t.Errorf("membership of group %d: %v", i, membership.Exists())
		}
	}
}

func TestFirstGenImportedCredentialIsNotReplaced(t *testing.T) {
	s := newFirstGenStack(t)
	imported := s.ok(s.Import("harness_ssh_credential", s.ApplyExample(t, "harness_ssh_credential").ID()))
	config := s.Example.Config
	tree.Put(config, "ssh_authentication.ssh_key_file.path", "/keys/new")
	state := s.ok(s.Apply(imported, config))
	stored := tree.Text(s.only("ssh_credential").Data, "sshAuthentication.sshAuthenticationMethod.sshKeyFile.path")
	if plan, err := s.Plan(state, config); stored != "/keys/new" || len(plan.Changes) > 0 || err != nil {
		t.Errorf("the key is at %q, and a plan shows %v, %v", stored, plan.Changes, err)
	}
}

func TestFirstGenSecretInUse(t *testing.T) {
	s := newFirstGenStack(t)
	state := s.ApplyExample(t, "harness_encrypted_text")
	s.inject("deleteSecret", emulator.Fault{Times: 1, Body: `{"errors":[{"message":"Only an administrator may"}]}`})
	_, err := s.Delete(state)
	s.wantError(err, "Only an administrator may")
	s.inject("deleteSecret", emulator.Fault{Times: 2, Body: `{"errors":[{"message":"It is still being used"}]}`})
	if s.ok(s.Delete(state)); len(s.objects("encrypted_text")) != 0 {
		t.Error("it was not deleted")
	}
}

func TestFirstGenLookups(t *testing.T) {
	s := newFirstGenStack(t)
	found, err := s.Lookup("harness_secret_manager", Doc{"default": true})
	if err != nil || found["id"] != emulator.AccountID || len(s.objects("encrypted_text")) != 0 {
		t.Errorf("the default manager is %v, %v; secrets left: %v", found, err, s.objects("encrypted_text"))
	}
	placeFirstGenDelegates(s.Emulator)
	if found, err = s.Lookup("harness_delegate_ids", Doc{"status": "ENABLED"}); len(tree.Texts(found, "delegate_ids")) != 101 {
		t.Errorf("the enabled delegates are %v, %v", found, err)
	}
	s.Emulator.Put(emulator.Object{Kind: "firstgen_trigger", ID: "t", Data: Doc{"condition": Doc{"triggerConditionType": "SCHEDULED"}}})
	if found, err = s.Lookup("harness_trigger", Doc{"id": "t"}); tree.Text(found, "condition.trigger_condition_type") != "SCHEDULED" {
		t.Errorf("a trigger with no webhook gives %v, %v", found, err)
	}
	user := s.ApplyExample(t, "harness_user")
	if found, err = s.Lookup("harness_user", Doc{"email": "On-Call@example.com"}); found["id"] != user.ID() {
		t.Errorf("the user is %v, %v", found, err)
	}
}
