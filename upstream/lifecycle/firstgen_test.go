package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// failContaining strikes the requests whose path or body holds a text, such as the name of a GraphQL field.
func (f fixture) failContaining(text string, fault emulator.Fault) {
	fault.Match = func(r emulator.Request) bool { return strings.Contains(r.Path+string(r.Body), text) }
	f.Emulator.Inject(fault)
}

func TestFirstGenCreateOverwritesNothing(t *testing.T) {
	for _, name := range []string{"harness_service_kubernetes", "harness_cloudprovider_aws", "harness_yaml_config"} {
		t.Run(name, func(t *testing.T) {
			f := newParallelFixture(t)
			first := f.ApplyExample(t, name)
			start := len(f.Emulator.Requests())
			second, err := f.Create(name, f.Example.Config)
			f.wantError(err, "already exists", "import")
			if second.Exists() || slices.ContainsFunc(f.Emulator.Requests()[start:], func(r emulator.Request) bool { return r.Write }) {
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
			f := newParallelFixture(t)
			config := f.Prepare(t, name)
			f.failContaining(c.write, replyLost.Fault)
			if state := f.must(f.Create(name, config)); state.ID() != f.only("firstgen_"+c.kind).ID || f.Emulator.FaultsFired() != 1 {
				t.Errorf("the state has %q, after %d faults", state.ID(), f.Emulator.FaultsFired())
			}
		})
	}
	t.Run("no creation time", func(t *testing.T) {
		f := newParallelFixture(t)
		config := f.Prepare(t, "harness_user_group")
		f.failContaining("createUserGroup", replyLost.Fault)
		_, err := f.Create("harness_user_group", config)
		f.wantError(err, "import", f.only("firstgen_user_group").ID)
	})
}

func TestFirstGenRenameReplacesAService(t *testing.T) {
	f := newParallelFixture(t)
	state := f.ApplyExample(t, "harness_service_kubernetes")
	f.Example.Config["name"] = "basket"
	assert.True(t, f.plan(state, f.Example.Config).Replaces)
}

func TestFirstGenUpdateKeepsTheRestOfTheFile(t *testing.T) {
	f := newParallelFixture(t)
	state := f.ApplyExample(t, "harness_service_kubernetes")
	f.editStored(f.only("firstgen_service"), "document.tags.owner", "payments")
	// The application's name is part of the service's path.
	EditInHarness(t, f.Emulator, "firstgen_application", "name", "market")

	f.Example.Config["description"] = "1.10"
	state = f.must(f.Apply(state, f.Example.Config))
	document := f.only("firstgen_service").Data["document"]
	if tree.Text(document, "tags.owner") != "payments" || state.Values["description"] != "1.10" {
		t.Errorf("the file has %v", document)
	}
	var values []string
	for _, variable := range tree.Objects(document, "configVariables") {
		values = append(values, tree.Text(variable, "value"))
	}
	assert.ElementsMatch(t, []string{"3", "secretName:payment-gateway-key"}, values)
}

func TestFirstGenNamesStayText(t *testing.T) {
	const odd = `a") { id } \ $id %s {app} [x], é & b=#: ?`
	f := newParallelFixture(t)
	application := f.must(f.Create("harness_application", Doc{"name": odd}))
	group := f.must(f.Create("harness_user_group", Doc{"name": odd}))
	assert.Equal(t, group.ID(), f.lookup("harness_user_group", Doc{"name": odd})["id"])
	config := Doc{"app_id": application.ID(), "name": odd, "description": "x\ntype: OTHER"}
	service := f.refresh(f.must(f.Create("harness_service_ecs", config)))
	if service.Values["name"] != odd || service.Values["description"] != config["description"] {
		t.Errorf("the state has %v", service.Values)
	}
	f.must(f.Delete(service))
	assert.Empty(t, f.objects("firstgen_service"), "the service was not deleted")
	config["name"] = "../../other"
	_, err := f.Validate("harness_service_ecs", config)
	f.wantError(err, "`name`", "another path")
	_, err = f.Lookup("harness_delegate", Doc{"status": "not one word"})
	f.wantError(err, "`status`")
}

func TestFirstGenLackOfPermissionIsNotAbsence(t *testing.T) {
	f := newParallelFixture(t)
	service := f.ApplyExample(t, "harness_service_kubernetes")
	application := f.must(f.Import("harness_application", tree.Text(service.Values, "app_id")))
	f.failContaining("/api/graphql", emulator.Fault{Body: `{"data":null,"errors":[{"message":"User not authorized"}]}`})
	_, err := f.Refresh(application)
	f.wantError(err, "User not authorized", "exists")
	_, err = f.Delete(application)
	f.wantError(err, "User not authorized")

	f.failContaining("/directory", emulator.Fault{Status: 403, Body: `{"responseMessages":[{"code":"ACCESS_DENIED"}]}`})
	_, err = f.Refresh(application)
	f.wantError(err, "could not be told", "ACCESS_DENIED")

	f.Emulator.ClearFaults()
	f.Emulator.Remove(f.only("firstgen_application"))
	if f.refresh(application).Exists() || f.refresh(service).Exists() {
		t.Error("a deleted application, or its service, is still found")
	}
	f.must(f.Delete(service))
	f.wantMessage("counts as deleted")
}

func TestFirstGenRefusedKeyIsNotAMissingUser(t *testing.T) {
	f := newParallelFixture(t)
	user := f.ApplyExample(t, "harness_user")
	f.failContaining("", emulator.Fault{Status: 401, Body: `{"responseMessages":[{"code":"USER_DOES_NOT_EXIST","message":"User does not exist"}]}`})
	_, err := f.Refresh(user)
	f.wantError(err, "401", "harness:apiKey")
}

func TestFirstGenFailureInsideASuccessfulReply(t *testing.T) {
	f := newParallelFixture(t)
	state, err := f.Create("harness_yaml_config", Doc{"path": "Setup/Applications/none/Pipelines/p.yaml", "content": "type: PIPELINE"})
	f.wantError(err, "FAILED", "no application named none")
	assert.False(t, state.Exists(), "it is tracked")
}

func TestFirstGenFileNeedsNoApplicationID(t *testing.T) {
	f := newParallelFixture(t)
	config := f.Prepare(t, "harness_yaml_config")
	delete(config, "app_id")
	assert.Equal(t, "nightly", f.refresh(f.must(f.Create("harness_yaml_config", config))).Values["name"])
}

func TestFirstGenUsageScopeOfAFile(t *testing.T) {
	f := newParallelFixture(t)
	state := f.ApplyExample(t, "harness_cloudprovider_datacenter")
	provider := f.only("firstgen_cloud_provider")
	filter := tree.Object(tree.At(provider.Data, "document.usageRestrictions.appEnvRestrictions.envFilter"))
	if !slices.Equal(tree.Texts(filter, "entityNames"), []string{"staging"}) {
		t.Errorf("the filter is %v", filter)
	}
	filter["filterTypes"] = []any{"SELECTED", "PROD"}
	f.Emulator.Put(provider)
	assert.Len(t, tree.Objects(f.refresh(state).Values, "usage_scope"), 2)
	f.Emulator.Remove(f.only("firstgen_environment"))
	_, err := f.Refresh(state)
	f.wantError(err, `environment "staging"`)
}

func TestFirstGenGroupKeepsPermissionsSetElsewhere(t *testing.T) {
	f := newParallelFixture(t)
	config := Doc{"name": "ops"}
	group := f.must(f.Create("harness_user_group", config))
	granted := f.must(f.Create("harness_user_group_permissions",
		Doc{"user_group_id": group.ID(), "account_permissions": []any{"MANAGE_TAGS"}}))
	permissions := func() []string {
		return tree.Texts(f.only("firstgen_user_group").Data, "permissions.accountPermissions.accountPermissionTypes")
	}
	config["notification_settings"] = []any{Doc{"slack_channel": "ops"}}
	f.must(f.Apply(f.refresh(group), config))
	assert.Len(t, permissions(), 1, "the group's update revoked them")
	f.must(f.Delete(granted))
	assert.Empty(t, permissions(), "deleting them did not revoke them")
}

func TestFirstGenMemberships(t *testing.T) {
	f := newParallelFixture(t)
	var groups []any
	for i := range 13 {
		groups = append(groups, f.must(f.Create("harness_user_group", Doc{"name": fmt.Sprint("group ", i)})).ID())
	}
	config := Doc{"name": "Ops", "email": "Ops@example.com", "group_ids": groups[:1]}
	user := f.must(f.Create("harness_user", config))
	// With these, the user's groups take more than one page.
	for _, group := range groups[2:] {
		f.must(f.Create("harness_add_user_to_group", Doc{"user_id": user.ID(), "group_id": group}))
	}
	config["group_ids"] = groups[1:2]
	f.must(f.Apply(user, config))
	for i, group := range groups {
		membership, _ := f.Import("harness_add_user_to_group", fmt.Sprint(user.ID(), "/", group))
		if membership.Exists() != (i > 0) {
			t.Errorf("membership of group %d: %v", i, membership.Exists())
		}
	}
}

func TestFirstGenImportedCredentialIsNotReplaced(t *testing.T) {
	f := newParallelFixture(t)
	imported := f.must(f.Import("harness_ssh_credential", f.ApplyExample(t, "harness_ssh_credential").ID()))
	config := f.Example.Config
	tree.Put(config, "ssh_authentication.ssh_key_file.path", "/keys/new")
	state := f.must(f.Apply(imported, config))
	stored := tree.Text(f.only("firstgen_ssh_credential").Data, "sshAuthentication.sshAuthenticationMethod.sshKeyFile.path")
	assert.Equal(t, "/keys/new", stored)
	f.wantNoChange(state, config)
}

func TestFirstGenSecretInUse(t *testing.T) {
	f := newParallelFixture(t)
	state := f.ApplyExample(t, "harness_encrypted_text")
	f.failContaining("deleteSecret", emulator.Fault{Times: 1, Body: `{"errors":[{"message":"Only an administrator may"}]}`})
	_, err := f.Delete(state)
	f.wantError(err, "Only an administrator may")
	f.failContaining("deleteSecret", emulator.Fault{Times: 2, Body: `{"errors":[{"message":"It is still being used"}]}`})
	f.must(f.Delete(state))
	assert.Empty(t, f.objects("firstgen_encrypted_text"), "it was not deleted")
}

func TestFirstGenLookups(t *testing.T) {
	f := newParallelFixture(t)
	assert.Equal(t, emulator.AccountID, f.lookup("harness_secret_manager", Doc{"default": true})["id"])
	assert.Empty(t, f.objects("firstgen_encrypted_text"), "the lookup left a secret behind")
	placeFirstGenDelegates(f.Emulator)
	assert.Len(t, tree.Texts(f.lookup("harness_delegate_ids", Doc{"status": "ENABLED"}), "delegate_ids"), 101)
	f.Emulator.Put(emulator.Object{Kind: "firstgen_trigger", ID: "t", Data: Doc{"condition": Doc{"triggerConditionType": "SCHEDULED"}}})
	assert.Equal(t, "SCHEDULED", tree.Text(f.lookup("harness_trigger", Doc{"id": "t"}), "condition.trigger_condition_type"))
	user := f.ApplyExample(t, "harness_user")
	assert.Equal(t, user.ID(), f.lookup("harness_user", Doc{"email": "On-Call@example.com"})["id"])
}
