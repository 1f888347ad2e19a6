package lifecycle

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// entity is a connector or secret of the project acme/web, made from its example.
type entity struct {
	*life
	kind  string
	state State
}

// newEntity lays changes over the example. A nil value removes an attribute.
func newEntity(t *testing.T, name string, changes Doc) *entity {
	t.Helper()
	kind, _, _ := strings.Cut(name, "_")
	e := &entity{life: &life{T: t, Stack: NewStack(t, StoppedClock())}, kind: kind, state: State{Type: "harness_platform_" + name}}
	e.config = e.Prepare(t, e.state.Type)
	e.change(changes)
	return e
}

func (e *entity) with(changes Doc) Doc {
	config := maps.Clone(e.config)
	maps.Copy(config, changes)
	maps.DeleteFunc(config, func(_ string, value any) bool { return value == nil })
	return config
}

func (e *entity) change(changes Doc) {
	e.Helper()
	e.state = e.converge("apply", e.state, e.with(changes))
}

func (e *entity) stored() emulator.Object {
	object, _ := e.Emulator.Object(e.kind, "acme", "web", e.state.ID())
	return object
}

// editElsewhere changes one value on the server.
func (e *entity) editElsewhere(path string, value any) {
	object := e.stored()
	tree.Put(object.Data, path, value)
	e.Emulator.Put(object)
}

func (e *entity) wantStored(path string, want any) {
	e.Helper()
	if got := tree.At(e.stored().Data, path); got != want {
		e.Errorf("the server's %s is %v, want %v", path, got, want)
	}
}

// wantDrift refreshes, and says whether the unchanged program then has something to do.
func (e *entity) wantDrift(want bool) {
	e.Helper()
	e.state = e.refresh(e.state)
	if changes := check(e.life, e.Plan)(e.state, e.config).Changes; len(changes) > 0 != want {
		e.Errorf("a plan after a refresh shows %v", changes)
	}
}

// wantFinding previews a change, which must earn a warning or an error that holds a text.
func (e *entity) wantFinding(changes Doc, refused bool, text string) {
	e.Helper()
	findings, err := e.Validate(e.state.Type, e.with(changes))
	if err != nil {
		findings = []string{err.Error()}
	}
	if (err != nil) != refused || !slices.ContainsFunc(findings, func(finding string) bool { return strings.Contains(finding, text) }) {
		e.Errorf("got %q (refused: %t), want %q (refused: %t)", findings, err != nil, text, refused)
	}
}

func TestConnectorKeepsAnExecuteOnDelegateSetElsewhere(t *testing.T) {
	for name, onCreate := range map[string]any{"bitbucket": nil, "azure_artifacts": nil, "jdbc": true} {
		t.Run(name, func(t *testing.T) {
			e := newEntity(t, "connector_"+name, nil)
			e.wantStored("spec.executeOnDelegate", onCreate)
			for i, elsewhere := range []bool{true, false} {
				// No refresh comes between, so state does not know the value.
				e.editElsewhere("spec.executeOnDelegate", elsewhere)
				e.change(Doc{"description": strings.Repeat("x", i+1)})
				e.wantStored("spec.executeOnDelegate", elsewhere)
			}
			e.change(Doc{"execute_on_delegate": true})
			e.wantStored("spec.executeOnDelegate", true)
		})
	}
}

func TestConnectorWithTheDelegatesAWSRoleStaysOnIt(t *testing.T) {
	e := newEntity(t, "connector_aws", Doc{"oidc_authentication": nil, "irsa": []any{Doc{"delegate_selectors": []any{"eks"}}}})
	e.change(Doc{"description": "changed"})
	e.wantStored("spec.executeOnDelegate", true)
	e.wantFinding(Doc{"execute_on_delegate": false}, false, "true is sent")
	e.change(Doc{"irsa": nil, "oidc_authentication": []any{Doc{"iam_role_arn": "arn"}}})
	e.wantStored("spec.executeOnDelegate", false)
}

func TestConnectorToTanzuAcceptsTheServersChoiceOfDelegate(t *testing.T) {
	e := newEntity(t, "connector_tas", nil)
	e.editElsewhere("spec.executeOnDelegate", true)
	e.wantDrift(false)
	e.change(Doc{"execute_on_delegate": false})
	e.wantStored("spec.executeOnDelegate", false)
}

func TestConnectorToSplunkWithoutATag(t *testing.T) {
	e := newEntity(t, "connector_splunk", Doc{"bearer_token": nil, "username": "reader", "password_ref": "password"})
	e.editElsewhere("spec.type", nil)
	e.wantDrift(false)
	found := check(e.life, e.Lookup)(e.state.Type, Doc{"identifier": e.state.ID(), "org_id": "acme", "project_id": "web"})
	if tree.Text(found, "username") != "reader" || tree.Text(found, "username_password.username") != "reader" {
		t.Errorf("a lookup gives %v", found)
	}
	e.editElsewhere("spec.username", "other")
	e.wantDrift(true)
}

func TestConnectorToAScriptJoinsItsInputs(t *testing.T) {
	e := newEntity(t, "connector_custom_secret_manager", nil)
	item := func(name string) Doc {
		return Doc{"environment_variable": []any{Doc{"name": name, "type": "String", "value": "v"}}}
	}
	check(e.life, e.Apply)(e.state, e.with(Doc{"template_inputs": []any{item("A"), item("B")}}))
	if sent := tree.Objects(e.stored().Data, "spec.template.templateInputs.environmentVariables"); len(sent) != 2 {
		t.Errorf("the server has %v", sent)
	}
}

func TestConnectorCredentialsAreCheckedAtPreview(t *testing.T) {
	vault := newEntity(t, "connector_azure_key_vault", nil)
	vault.wantFinding(Doc{"secret_key": nil}, true, "set `secret_key`")
	vault.wantFinding(Doc{"use_managed_identity": true}, true, "set `azure_managed_identity_type`")
	vault.wantFinding(Doc{"use_managed_identity": true, "azure_managed_identity_type": "UserAssignedManagedIdentity"},
		true, "set `managed_client_id`")
	kms := newEntity(t, "connector_awskms", nil)
	kms.wantFinding(Doc{"delegate_selectors": nil}, true, "needs `delegate_selectors`")
	kms.change(Doc{"delegate_selectors": nil, "credentials": []any{Doc{"oidc_authentication": []any{Doc{"iam_role_arn": "arn"}}}}})
	jira := newEntity(t, "connector_jira", nil)
	jira.wantFinding(Doc{"auth": []any{Doc{"auth_type": "UsernamePassword"}}}, true, "`auth.username_password`")
}

func TestConnectorOrSecretOfAnotherTypeIsAnError(t *testing.T) {
	for _, c := range []struct{ made, asked, want string }{
		{"connector_gitlab", "harness_platform_connector_github", "another type: Gitlab, not Github"},
		{"secret_text", "harness_platform_secret_sshkey", "another type: SecretText, not SSHKey"},
	} {
		e := newEntity(t, c.made, nil)
		_, importErr := e.Import(c.asked, "acme/web/"+e.state.ID())
		_, lookupErr := e.Lookup(c.asked, Doc{"identifier": e.state.ID(), "org_id": "acme", "project_id": "web"})
		for _, err := range []error{importErr, lookupErr} {
			if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), e.state.ID()) {
				t.Errorf("got %v, want the identifier and %q", err, c.want)
			}
		}
	}
}
