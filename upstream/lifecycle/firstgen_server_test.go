package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// These tests hold the FirstGen resources to what Harness's server source does.

func TestFirstGenFileComesBackInHarnessLayout(t *testing.T) {
	const path, head = "Setup/Cloud Providers/cluster.yaml", "harnessApiVersion: '1.0'\ntype: KUBERNETES_CLUSTER\n"
	f := newExample(t, "yaml_config")
	f.config = Doc{"path": path, "content": "useKubernetesDelegate: true\nmasterUrl: ''\ndelegateSelectors: [edge]\n" + head}
	state := f.converge(State{}, nil)
	assert.Equal(t, head+"delegateSelectors:\n- edge\nskipValidation: false\nuseKubernetesDelegate: true\n",
		f.must(f.Import(state.Type, path)).Values["content"])
	f.editStored(f.only("firstgen_cloud_provider"), "document.skipValidation", true)
	f.wantDrift(state, true)
}

func TestFirstGenManifestShowsEveryEdit(t *testing.T) {
	f := newExample(t, "yaml_config")
	f.config["content"] = "replicas: 1\n"
	state := f.converge(State{}, nil)
	f.editStored(f.only("firstgen_file"), "text", "replicas: 1\nenabled: false\n")
	f.wantDrift(state, true)
}

func TestFirstGenTargets(t *testing.T) {
	f := newExample(t, "infrastructure_definition")
	delete(f.config, "kubernetes")
	target := func(name string, values Doc) Doc {
		values["cloud_provider_name"] = "cloud"
		return Doc{name: []any{values}}
	}
	gke := target("kubernetes_gcp", Doc{"cluster_name": "eu/main", "namespace": "shop", "release_name": "shop"})
	gke["cloud_provider_type"] = "GCP"
	state := f.converge(State{}, gke)
	f.editStored(f.only("firstgen_infrastructure_definition"), "document.infrastructure.type", "KUBERNETES_GCP") // an older data file
	f.wantSettled(state, f.configWith(gke))

	state = f.converge(state, target("azure_vmss", Doc{
		"subscription_id": "s", "resource_group_name": "g", "base_name": "b", "deployment_type": "NATIVE_VMSS", "auth_type": "SSH_PUBLIC_KEY",
		"username": "deployer",
	}))
	f.converge(state, target("aws_ami", Doc{"region": "eu-west-1", "ami_deployment_type": "SPOTINST", "spotinst_config_json": "\t{\n\t}\n"}))
}

func TestFirstGenVariableChangesItsType(t *testing.T) {
	for name, block := range map[string]string{"service_kubernetes": "variable", "environment": "variable_override"} {
		f := newExample(t, name)
		variable := func(kind string) Doc {
			return Doc{block: []any{Doc{"name": "token", "value": "gateway-key", "type": kind}}}
		}
		f.converge(f.converge(State{}, variable("TEXT")), variable("ENCRYPTED_TEXT"))
	}
}

func TestFirstGenApplicationKeepsItsSwitches(t *testing.T) {
	f := newExample(t, "application")
	state := f.converge(State{}, Doc{"is_manual_trigger_authorized": true})
	assert.Equal(t, true, f.must(f.Import(state.Type, state.ID())).Values["is_manual_trigger_authorized"])
	for _, name := range []string{"areWebHookSecretsMandated", "disableTriggers"} {
		f.editStored(f.only("firstgen_application"), name, true)
		state = f.converge(state, Doc{"description": name})
		f.wantAllStored("firstgen_application", name, "true")
	}
	f.wantGone(state, emulator.Fault{Body: `{"errors":[{"message":"Application does not exist"}]}`}, true)
}

func TestFirstGenGitConnector(t *testing.T) {
	f := newExample(t, "git_connector")
	state := f.converge(State{}, Doc{
		"delegate_selectors": []any{"edge"}, "generate_webhook_url": true, "commit_details": []any{Doc{"author_name": "CI", "message": "Sync"}},
	})
	state = f.converge(state, Doc{"branch": nil, "commit_details": []any{Doc{"message": "Sync"}}})
	f.wantAllStored("firstgen_connector", "branch", "")
	f.must(f.Delete(f.converge(state, Doc{"generate_webhook_url": false})))
	f.converge(State{}, Doc{"url_type": "ACCOUNT"})
}

func TestFirstGenSecretText(t *testing.T) {
	f := newExample(t, "encrypted_text")
	state := f.converge(State{}, Doc{"scoped_to_account": true})
	state = f.converge(state, Doc{"value": nil, "secret_reference": "shop/token#value"})
	assert.Equal(t, "shop/token#value", f.must(f.Import(state.Type, state.ID())).Values["secret_reference"])
	f.converge(state, nil)
	f.wantAllStored("firstgen_encrypted_text", "scopedToAccount", "false")
}

func TestFirstGenCredentialShowsItsMethod(t *testing.T) {
	f := newExample(t, "ssh_credential")
	state := f.converge(State{}, nil)
	assert.Equal(t, state.Values["ssh_authentication"], f.must(f.Import(state.Type, state.ID())).Values["ssh_authentication"])
	f.editStored(f.only("firstgen_ssh_credential"), "sshAuthentication.sshAuthenticationMethod.sshKeyFile.path", "/keys/other")
	f.wantDrift(state, true)
}

func TestFirstGenGroupChangesItsLink(t *testing.T) {
	f := newExample(t, "user_group")
	link := func(name string) Doc {
		return Doc{"saml_settings": []any{Doc{"sso_provider_id": "staff", "group_name": name}}}
	}
	state := f.converge(f.converge(State{}, link("ops")), link("audit"))
	f.wantMessage("removes the members")
	for _, changes := range []Doc{nil, link("ops")} {
		lost := replyLost.Fault
		lost.Times = 1
		f.failContaining("updateUserGroup", lost)
		state = f.converge(state, changes)
		assert.Equal(t, changes != nil, state.Values["is_sso_linked"])
	}
}

func TestFirstGenGroupKeepsItsPagerDutyKey(t *testing.T) {
	const key = "notificationSettings.pagerDutyIntegrationKey"
	f := newExample(t, "user_group")
	state := f.converge(State{}, nil)
	f.editStored(f.only("firstgen_user_group"), key, "pager")
	f.converge(state, Doc{"notification_settings": []any{Doc{"slack_channel": "audit"}}})
	f.wantAllStored("firstgen_user_group", key, "pager")
}

func TestFirstGenExecuteStandsForItsActions(t *testing.T) {
	for name, path := range map[string]string{"user_group": "permissions.app_permissions", "user_group_permissions": "app_permissions"} {
		f := newExample(t, name)
		tree.Put(f.config, path, []any{Doc{"all": []any{Doc{"actions": []any{"READ", "EXECUTE", "ABORT_WORKFLOW"}}}}})
		state := f.converge(State{}, nil)
		f.editStored(f.only("firstgen_user_group"), "permissions.appPermissions.actions", []any{"READ", "EXECUTE", "DELETE"})
		f.wantDrift(state, true)
	}
}

func TestFirstGenMembershipIsAlreadyAsWanted(t *testing.T) {
	f := newExample(t, "user")
	group := f.create("user_group", Doc{"name": "on call"}).ID()
	inGroup := Doc{"group_ids": []any{group}}
	f.converge(State{}, inGroup)
	state := f.converge(f.must(f.Import(f.Example.Type, tree.Text(f.config, "email"))), inGroup)
	f.editStored(f.only("firstgen_user"), "userGroupIds", nil)
	f.converge(state, Doc{"group_ids": nil})
}

func TestFirstGenMembersJoinInTurn(t *testing.T) {
	f := newParallelFixture(t)
	group := f.create("user_group", Doc{"name": "on call"}).ID()
	member := func(name string) Doc {
		return Doc{"group_id": group, "user_id": f.create("user", Doc{"name": name, "email": name + "@example.com"}).ID()}
	}
	f.wantTurns("addUserToUserGroup", "harness_add_user_to_group", member("day"), member("night"))
}
