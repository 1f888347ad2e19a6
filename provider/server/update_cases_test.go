package server

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

// These tests are the cases in which an update would most easily change what its preview did not show.

// makeExample creates a resource's example, with some attributes changed. A nil removes one.
func makeExample(t *testing.T, name string, changes lifecycle.Doc) *made {
	t.Parallel()
	r := upstream.Find("harness_" + name)
	config := lifecycle.NewStack(t, emulator.Options{}).Prepare(t, r.Name)
	for attribute, value := range changes {
		if config[attribute] = value; value == nil {
			delete(config, attribute)
		}
	}
	return mustMake(t, r, config)
}

// apply runs `up` with some inputs changed, which stay so.
func (m *made) apply(changes map[string]any, ignoreChanges ...string) (err error) {
	for property, value := range changes {
		if m.inputs = withInput(m.inputs, resource.PropertyKey(property), value); value == nil {
			delete(m.inputs, resource.PropertyKey(property))
		}
	}
	m.state, err = m.up(m.state, m.inputs, ignoreChanges...)
	return err
}

// reimport leaves in state only what `pulumi import` can read.
func (m *made) reimport() {
	id, err := m.resource.ImportID(emulator.AccountID, m.state.id, attributeValues(m.entity.Block, m.plain(m.state.outputs)))
	require.NoError(m.t, err)
	m.state = m.must(m.importObject(id))
}

func (m *made) refreshState() { m.state = m.must(m.refresh(m.state)) }

func (m *made) requireSettled() {
	m.t.Helper()
	m.refreshState()
	diff, err := m.plan(m.state, m.inputs)
	require.NoError(m.t, err)
	require.Empty(m.t, diff.GetDiffs())
}

func TestAGroupKeepsTheMembersThatTheProgramDoesNotState(t *testing.T) {
	m := makeExample(t, "platform_usergroup", lifecycle.Doc{"user_emails": nil, "users": nil})
	members := func() any { return lifecycle.Only(t, m.Emulator, "user_group").Data["users"] }

	lifecycle.JoinGroup(t, m.Emulator)
	require.NoError(t, m.apply(map[string]any{"description": "before a refresh"}))
	m.requireSettled()
	require.NoError(t, m.apply(map[string]any{"description": "after one"}))
	m.reimport()
	require.NoError(t, m.apply(map[string]any{"description": "after an import"}))
	require.Len(t, members(), 1)

	m.refreshState()
	require.NoError(t, m.apply(map[string]any{"userEmails": []any{}}))
	require.Empty(t, members(), "an empty list removes them")

	require.NoError(t, m.apply(map[string]any{"userEmails": []any{"one@example.com"}}))
	require.Len(t, members(), 1)
	require.NoError(t, m.apply(map[string]any{"userEmails": nil}))
	require.Empty(t, members(), "so does taking out a list that the program had")
}

func TestAResourceGroupKeepsTheScopeThatHarnessFilledIn(t *testing.T) {
	m := makeExample(t, "platform_resource_group", lifecycle.Doc{"included_scopes": nil})
	filledIn := lifecycle.Only(t, m.Emulator, "resource_group").Data["includedScopes"]
	require.NotEmpty(t, filledIn)
	require.NoError(t, m.apply(map[string]any{"description": "edited"}))
	require.Equal(t, filledIn, lifecycle.Only(t, m.Emulator, "resource_group").Data["includedScopes"])
	m.requireSettled()
}

func TestAFlagsNewEnvironmentTakesNothingFromTheOneAtItsPosition(t *testing.T) {
	rule := []any{lifecycle.Doc{"variation": "shown", "targets": []any{"tester"}}}
	m := makeExample(t, "platform_feature_flag", lifecycle.Doc{
		"environment": []any{lifecycle.Doc{"identifier": "staging", "state": "on", "add_target_rule": rule}},
	})
	_, err := m.Stack.Create("harness_platform_environment",
		lifecycle.Doc{"identifier": "prod", "name": "prod", "org_id": "acme", "project_id": "web", "type": "Production"})
	require.NoError(t, err)

	staging := m.inputs["environments"].ArrayValue()[0].Mappable()
	require.NoError(t, m.apply(map[string]any{"environments": []any{map[string]any{"identifier": "prod"}, staging}}))
	held := lifecycle.Only(t, m.Emulator, "feature_flag").Data["environments"].(map[string]any)
	require.NotRegexp(t, `state:on|tester`, fmt.Sprint(held["prod"]))
	require.Regexp(t, `tester.*state:on`, fmt.Sprint(held["staging"]))
	m.requireSettled()
}

func TestAnUnusableReadBeforeAnUpdateFailsIt(t *testing.T) {
	m := makeExample(t, "platform_project", nil)
	before := m.Emulator.Objects()
	for _, body := range []string{
		"", "{}", `{"status":"maintenance"}`, `{"status":"SUCCESS","data":{}}`,
		`{"status":"SUCCESS","data":{"project":{"identifier":"another","name":"Another"}}}`,
	} {
		m.Emulator.Inject(emulator.Fault{Match: func(r emulator.Request) bool { return r.Method == http.MethodGet }, Status: http.StatusOK, Body: body})
		require.ErrorContains(t, m.apply(map[string]any{"description": "edited"}), "nothing was written", body)
		require.Equal(t, before, m.Emulator.Objects())
		m.Emulator.ClearFaults()
	}
}

func TestAnImportedBinaryFileKeepsItsBytes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "logo")
	require.NoError(t, os.WriteFile(path, []byte("\x89PNG\xff\xfe a\u0308"), 0o600))
	m := makeExample(t, "platform_file_store_file", lifecycle.Doc{"content": nil, "file_content_path": path})
	uploaded := download(t, m)
	m.reimport()
	m.inputs = m.state.inputs // the program that an import writes
	require.NoError(t, m.apply(map[string]any{"description": "edited"}))
	require.Equal(t, uploaded, download(t, m))
	require.Contains(t, uploaded, "\xff\xfe a\u0308")

	require.ErrorContains(t, m.apply(map[string]any{"identifier": "moved"}), "cannot hold this binary file whole")
}

// download returns all that Harness answers to a refresh's request for the file's bytes.
func download(t *testing.T, m *made) string {
	m.held(m.state)
	requests := m.Emulator.Requests()
	require.Contains(t, requests[len(requests)-1].Path, "/download")
	return m.replies(len(requests) - 1)
}

func TestTwoListsOfPoliciesCannotDisagreeInSilence(t *testing.T) {
	m := makeExample(t, "platform_policyset", nil)
	m.reimport()
	linked := func(severity string) []any { return []any{map[string]any{"identifier": "owned", "severity": severity}} }
	require.NoError(t, m.apply(map[string]any{"policies": linked("error"), "policyReferences": linked("warning")}))
	require.Contains(t, fmt.Sprint(m.warnings()), "`policies` differs from `policyReferences`")
	for range 2 {
		m.requireSettled()
		require.NoError(t, m.apply(nil))
		require.Contains(t, fmt.Sprint(lifecycle.Only(t, m.Emulator, "policy_set").Data["policies"]), "warning")
	}
}

func TestAnUpdateSendsBackNoMaskAndNoRecordOfTheServers(t *testing.T) {
	m := makeExample(t, "platform_organization", nil)
	for key, value := range map[string]any{
		"newer": "kept", "newerToken": "********", "newerBlock": map[string]any{"user": "kept too", "password": "****"},
		"lastModifiedBy": "someone", "harnessManaged": true,
	} {
		object, _ := m.Emulator.Object("organization", "", "", m.state.id)
		object.Data[key] = value
		m.Emulator.Put(object)
	}
	require.NoError(t, m.apply(map[string]any{"description": "edited"}))
	requests := m.Emulator.Requests()
	sent := string(requests[len(requests)-1].Body)
	require.Regexp(t, `"newer":"kept".*"user":"kept too"`, sent)
	require.NotRegexp(t, `\*|lastModified|harnessManaged|createdAt`, sent)
}

func TestAnUpdateWarnsOfTheEditThatItUndoes(t *testing.T) {
	m := makeExample(t, "platform_variables", lifecycle.Doc{"description": "ours"})
	lifecycle.EditInHarness(t, m.Emulator, "variable", "description", "theirs")
	require.NoError(t, m.apply(map[string]any{"name": "Renamed"}))
	require.Equal(t, "ours", lifecycle.Only(t, m.Emulator, "variable").Data["description"])
	require.Contains(t, fmt.Sprint(m.warnings()), "Harness held another value of `description`")

	require.NoError(t, m.apply(map[string]any{"description": nil}))
	require.Empty(t, lifecycle.Only(t, m.Emulator, "variable").Data["description"], "an input that the program takes out is cleared")
}

func TestAnUpdateKeepsASettingThatOnlyACreateGivesAValue(t *testing.T) {
	m := makeExample(t, "platform_connector_gitlab", nil)
	spec := func() map[string]any { return lifecycle.Only(t, m.Emulator, "connector").Data["spec"].(map[string]any) }
	edited := spec()
	require.Equal(t, false, edited["proxy"])
	edited["proxy"] = true
	lifecycle.EditInHarness(t, m.Emulator, "connector", "spec", edited)
	require.NoError(t, m.apply(map[string]any{"description": "edited"}))
	require.Equal(t, true, spec()["proxy"])
}

func TestADashboardWithNoNameIsNamedByItsTitle(t *testing.T) {
	m := makeExample(t, "platform_dashboards", lifecycle.Doc{"name": nil, "title": "First"})
	require.Equal(t, "First", lifecycle.Only(t, m.Emulator, "dashboard").Data["title"])
	require.NoError(t, m.apply(map[string]any{"title": "Second"}))
	require.Equal(t, "Second", lifecycle.Only(t, m.Emulator, "dashboard").Data["title"])
	m.requireSettled()
}

func TestAnOmittedNameIsIgnoredWithTheInputThatGivesIt(t *testing.T) {
	m := makeExample(t, "platform_dashboards", lifecycle.Doc{"name": nil, "title": "First"})
	lifecycle.EditInHarness(t, m.Emulator, "dashboard", "title", "Edited")
	require.NoError(t, m.apply(map[string]any{"description": "new"}, "title"))
	require.Equal(t, "Edited", lifecycle.Only(t, m.Emulator, "dashboard").Data["title"])
	diff, err := m.plan(m.state, m.inputs, "title")
	require.NoError(t, err)
	require.Empty(t, diff.GetDiffs())
}
