package lifecycle

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestConnectorSettlesOnWhatHarnessRespells(t *testing.T) {
	const url = "https://example.com/a"
	for _, c := range []struct{ name, input, wire, given, stored string }{
		{"appdynamics", "url", "controllerUrl", url, url + "/"},
		{"customhealthsource", "url", "baseURL", url, url + "/"},
		{"customhealthsource", "validation_path", "validationPath", "/ready", "ready"},
		{"dynatrace", "url", "url", url, url + "/"},
		{"elasticsearch", "url", "url", url, url + "/"},
		{"prometheus", "url", "url", url, url + "/"},
		{"splunk", "url", "splunkUrl", url, url + "/"},
		{"artifactory", "url", "artifactoryServerUrl", url + "\n", url},
		{"docker", "url", "dockerRegistryUrl", url + "\n", url},
		{"jenkins", "jenkins_url", "jenkinsUrl", url + "\n", url},
		{"nexus", "url", "nexusServerUrl", url + "\n", url},
	} {
		t.Run(c.name, func(t *testing.T) {
			f := newExample(t, "platform_connector_"+c.name)
			f.wantStored("connector", f.converge(State{}, Doc{c.input: c.given}).ID(), "spec."+c.wire, c.stored)
		})
	}
}

func TestConnectorToVaultFollowsTheMethodThatHarnessWorksOut(t *testing.T) {
	f := newExample(t, "platform_connector_vault").withSecrets("token")
	state := f.converge(State{}, Doc{"access_type": nil})
	assert.Equal(t, "APP_ROLE", state.Values["access_type"])
	state = f.converge(state, Doc{"access_type": nil, "app_role_id": nil, "secret_id": nil, "auth_token": "token"})
	assert.Equal(t, "TOKEN", state.Values["access_type"])
	for phrase, changes := range map[string]Doc{
		`works out "APP_ROLE"`: {"access_type": "JWT"}, "turns it off": {"renew_app_role_token": true},
	} {
		f.wantWarning(changes, phrase)
		state = f.converge(state, changes)
	}
	f.wantStored("connector", state.ID(), "spec.renewAppRoleToken", false)
	f.wantWarning(Doc{"use_aws_iam": true}, "needs `vault_aws_iam_role`, `aws_region`")
	f.wantWarning(Doc{"use_aws_iam": true, "use_k8s_auth": true}, "only one way")
}

func TestConnectorFlagsCountUnderEitherName(t *testing.T) {
	for _, c := range []struct{ name, input, wire string }{
		{"vault", "is_read_only", "spec.readOnly"}, {"vault", "is_default", "spec.default"}, {"azure_key_vault", "is_default", "spec.default"},
	} {
		f := newExample(t, "platform_connector_"+c.name)
		f.config[c.input] = true
		state := f.converge(State{}, nil)
		f.wantStored("connector", state.ID(), c.wire, true)
		f.editStored(f.stored("connector", state.ID()), c.wire, false)
		f.wantDrift(state, true)
		f.converge(f.converge(f.refresh(state), nil), Doc{c.input: false})
		f.wantStored("connector", state.ID(), c.wire, false)
	}
}

func TestConnectorSendsWhatHarnessCannotDoWithout(t *testing.T) {
	for _, c := range []struct{ name, input, wire, want string }{
		{"vault", "secret_engine_version", "spec.secretEngineVersion", "2"},
		{"azure_cloud_provider", "azure_environment_type", "spec.azureEnvironmentType", "AZURE"},
		{"jenkins", "auth", "spec.auth.type", "Anonymous"},
	} {
		f := newExample(t, "platform_connector_"+c.name)
		state := f.converge(f.converge(State{}, Doc{c.input: nil}), Doc{c.input: nil, "description": "changed"})
		assert.Equal(t, c.want, tree.Text(f.stored("connector", state.ID()).Data, c.wire))
	}
	newExample(t, "platform_connector_vault").wantWarning(Doc{"secret_engine_version": nil}, "gets 2")
}

func TestConnectorToJenkinsLosesTheLoginThatIsTakenOut(t *testing.T) {
	f := newExample(t, "platform_connector_jenkins")
	state := f.converge(f.converge(State{}, nil), Doc{"auth": nil})
	f.wantStored("connector", state.ID(), "spec.auth", Doc{"type": "Anonymous"})
}

func TestConnectorToPrometheusWithHalfALogin(t *testing.T) {
	f := newExample(t, "platform_connector_prometheus").withSecrets("password")
	half := Doc{"user_name": nil, "password_ref": "password"}
	f.wantWarning(half, "no effect without `user_name`")
	state := f.converge(f.converge(State{}, half), Doc{"user_name": "reader", "password_ref": "password"})
	f.wantStored("connector", state.ID(), "spec.passwordRef", "password")
	f.converge(state, half)
	f.wantStored("connector", state.ID(), "spec.username", nil)
}

func TestConnectorTakesItsOlderLoginFromAuth(t *testing.T) {
	auth := []any{Doc{"auth_type": "UsernamePassword", "username_password": []any{Doc{"username": "bot", "password_ref": "password"}}}}
	for _, name := range []string{"jira", "service_now"} {
		f := newExample(t, "platform_connector_"+name).withSecrets("password")
		changes := Doc{"auth": auth, "username": "former"}
		f.wantWarning(changes, "`username` has no effect")
		assert.Equal(t, "bot", f.converge(State{}, changes).Values["username"])
	}
}

func TestConnectorToADatabaseImportsAnEmptyBlock(t *testing.T) {
	f := newExample(t, "platform_connector_jdbc")
	f.config["credentials"] = []any{Doc{"auth_type": "InheritFromDelegate", "inherit_from_delegate": []any{Doc{}}}}
	state := f.converge(State{}, nil)
	f.wantNoChange(f.must(f.Import(state.Type, "acme/web/"+state.ID())), f.config)
	assert.Len(t, tree.At(f.lookup(state.Type, inWeb(Doc{"identifier": state.ID()})), "credentials.inherit_from_delegate"), 1)
}

func TestConnectorToAScriptAcceptsTheUsualTimeout(t *testing.T) {
	f := newExample(t, "platform_connector_custom_secret_manager")
	delete(f.config, "timeout")
	state := f.converge(State{}, nil)
	for timeout, drifts := range map[int]bool{20: false, 60: true} {
		f.editStored(f.stored("connector", state.ID()), "spec.timeout", timeout)
		f.wantDrift(state, drifts)
	}
}
