package lifecycle

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestOverridesSettleThoughHarnessWritesThemAnew(t *testing.T) {
	const text = `
variables:
  - {name: label, type: String, value: 1.10}
  - {name: debug, type: String, value: false}
  - {name: replicas, type: Number, value: 3}
manifests:
  - manifest: {identifier: values, type: Values, spec: {store: {type: Github, spec: {branch: main, paths: [a.yaml]}}}}
configFiles: []
`
	f := newExample(t, "platform_service_overrides_v2")
	f.config["yaml"] = text
	state := f.converge(State{}, nil)
	imported := f.must(f.Import(state.Type, "acme/web/"+state.ID()))
	f.wantText(imported.Values["yaml"], "required: false", "commitId: null", "value: 3.0")
	f.wantNoChange(imported, f.config)

	for before, after := range map[string]string{
		"1.10": "1.1", "value: 3": "value: 4", "value: false": "value: false, required: true", ", value: false": "",
		"branch: main": "branch: main, commitId: abc", "[a.yaml]": "[]",
	} {
		f.editStored(f.only("override"), "yaml", strings.Replace(text, before, after, 1))
		assert.NotEmpty(t, f.plan(f.refresh(state), f.config).Changes, "%q in place of %q does not show", after, before)
	}
}

func TestOverridesUnderTheWrongTopKeyGetAWarning(t *testing.T) {
	newExample(t, "platform_overrides").wantWarning(Doc{"yaml": "variables: []"}, "under the key `overrides`")
	newExample(t, "platform_service_overrides_v2").wantWarning(Doc{"yaml": "overrides: {variables: []}"}, "at the top")
}

func TestOverridesGoWithTheirService(t *testing.T) {
	for _, name := range []string{"platform_overrides", "platform_environment_service_overrides"} {
		f := newExample(t, name)
		state := f.apply(State{}, nil)
		f.must(f.Delete(f.must(f.Import("harness_platform_service", "acme/web/storefront"))))
		assert.False(t, f.refresh(state).Exists(), name)
		f.must(f.Delete(state))
	}
}

func infrastructureIn(environment, more string) Doc {
	return Doc{
		"org_id": "acme", "identifier": "east", "env_id": environment,
		"yaml": "infrastructureDefinition: {identifier: east, name: East, " + more + "}",
	}
}

func TestAnInfrastructureKeepsThePrefixOfItsEnvironment(t *testing.T) {
	for name, c := range map[string]struct{ environment, infrastructure Doc }{
		"its own scope":        {Doc{"org_id": "acme"}, infrastructureIn("org.e", "environmentRef: e")},
		"from a project":       {Doc{"org_id": "acme"}, inWeb(infrastructureIn("org.e", "environmentRef: org.e, projectIdentifier: web"))},
		"from an organization": {Doc{}, infrastructureIn("account.e", "orgIdentifier: acme")},
	} {
		t.Run(name, func(t *testing.T) {
			f := newParallelFixture(t)
			f.config = c.environment
			f.create("platform_environment", f.configWith(Doc{"identifier": "e", "name": "E", "type": "Production"}))
			f.config = c.infrastructure
			state := f.converge(State{Type: "harness_platform_infrastructure"}, nil)
			state = f.converge(state, Doc{"description": "Edited"})
			stored := f.only("infrastructure")
			assert.Equal(t, []string{tree.Text(c.environment, "org_id"), "", "e"}, []string{stored.Org, stored.Project, stored.Parent})
			assert.True(t, f.plan(state, f.configWith(infrastructureIn("org.other", ""))).Replaces)
			f.must(f.Delete(state))
			assert.Empty(t, f.objects("infrastructure"))
		})
	}
}

func TestAPrefixReplacesAnInfrastructureOnlyIfItNamesAnotherEnvironment(t *testing.T) {
	f := newExample(t, "platform_infrastructure")
	f.create("platform_environment", Doc{"org_id": "acme", "identifier": "staging", "name": "Shared", "type": "Production"})
	f.wantNoChange(f.create("platform_infrastructure", infrastructureIn("staging", "")), infrastructureIn("org.staging", ""))
	inProject := f.create("platform_infrastructure", inWeb(infrastructureIn("staging", "")))
	assert.True(t, f.plan(inProject, inWeb(infrastructureIn("org.staging", ""))).Replaces)
	f.wantInvalid(Doc{"env_id": "org.staging"}, `environmentRef "staging"`)
}

func TestAnInfrastructuresYAMLDecidesItsDescriptionAndTags(t *testing.T) {
	f := newExample(t, "platform_infrastructure")
	f.config = inWeb(infrastructureIn("staging", "description: Stated, tags: {by: yaml}"),
		Doc{"description": "Given", "tags": []any{"by:input"}})
	state := f.wantSettled(f.apply(State{}, nil), f.config)
	f.wantAllStored("infrastructure", "description", "Stated")

	f.converge(state, infrastructureIn("staging", `description: "", tags: {}`))
	f.wantAllStored("infrastructure", "description", "Given")
	f.wantAllStored("infrastructure", "tags.by", "input")
}

func TestAKindThatHarnessKeepsFailsTheUpdateAndReplacesNothing(t *testing.T) {
	for _, c := range []struct{ name, before, after string }{
		{"platform_infrastructure", "type: KubernetesDirect", "type: KubernetesGcp"},
		{"platform_infrastructure", "deploymentType: Kubernetes", "deploymentType: NativeHelm"},
		{"platform_service", "type: Kubernetes", "type: NativeHelm"},
	} {
		f := newExample(t, c.name)
		delete(f.config, "type")
		state := f.apply(State{}, nil)
		change := Doc{"yaml": strings.Replace(tree.Text(f.config, "yaml"), c.before, c.after, 1)}
		assert.False(t, f.plan(state, f.configWith(change)).Replaces)
		_, err := f.tryApply(state, change)
		f.wantError(err, "cannot change")
	}
}

func TestANameThatHarnessTrimsSettles(t *testing.T) {
	for _, name := range []string{"platform_service", "platform_environment", "platform_infrastructure"} {
		f := newExample(t, name)
		padded := Doc{"name": " Padded ", "yaml": nil}
		f.converge(f.converge(f.apply(State{}, nil), padded), Doc{"name": " Padded ", "yaml": nil, "description": "Edited"})
		f.wantAllStored(strings.TrimPrefix(name, "platform_"), "name", "Padded")
	}
}

func TestAScopeThatHarnessIgnoresInYAMLOnlyWarns(t *testing.T) {
	for name, root := range map[string]string{"platform_service": "service", "platform_manual_freeze": "freeze"} {
		f := newExample(t, name)
		f.config["yaml"] = definitionOf(root, f.config, Doc{"orgIdentifier": "other", "name": cmp.Or(f.config["name"], "Audit")})
		f.wantWarning(nil, `orgIdentifier "other"`)
		state := f.wantSettled(f.apply(State{}, nil), f.config)
		f.wantStored(root, state.ID(), "orgIdentifier", "acme")
	}
}

func TestAnEnvironmentWarnsOfYAMLThatHarnessMayRefuse(t *testing.T) {
	f := newExample(t, "platform_environment")
	assert.Empty(t, must(f.Validate(f.Example.Type, f.config)))
	f.wantWarning(Doc{"type": "Production"}, "environment.type")
	f.wantWarning(Doc{"yaml": "environment: {identifier: staging, orgIdentifier: acme}"}, "lacks environment.projectIdentifier")
}

func TestAClusterStaysLinkedWhenItsNamesakeGoes(t *testing.T) {
	f := newExample(t, "platform_environment_clusters_mapping")
	served := func(agents ...string) Doc {
		var clusters []any
		for _, agent := range agents {
			clusters = append(clusters, Doc{"identifier": "incluster", "agent_identifier": agent})
		}
		return Doc{"clusters": clusters}
	}
	state := f.converge(f.converge(State{}, served("east", "west")), served("east"))
	f.converge(state, served("north"))
	f.wantAllStored("environment_cluster", "agentIdentifier", "north")

	f.wantWarning(Doc{"clusters": []any{Doc{"identifier": "account.east"}}}, "`scope`")
}
