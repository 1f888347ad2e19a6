package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestChaosGoneOnlyOnTheAPIsWord(t *testing.T) {
	for _, test := range []struct {
		name   string
		status int
		body   string
		gone   bool
	}{
		{"chaos_hub_v2", 500, `{"description":"hub not found"}`, true},
		{"chaos_hub_v2", 500, `{"description":"failed to get hub: connector not found"}`, false},
		{"chaos_hub_v2", 500, `{"description":"connector github not found"}`, false},
		{"chaos_hub_v2", 500, `{"description":"connector team-hub not found"}`, false},
		{"chaos_hub_v2", 500, `hub not found`, false},
		{"chaos_hub", 200, `{"data":null,"errors":[{"message":"ChaosHub not found"}]}`, true},
		{"chaos_probe_template", 500, `{"description":"no matching hub"}`, true},
		{"chaos_experiment", 500, `{"description":"no matching infra or not a k8s infra"}`, false},
		{"chaos_experiment", 500, `{"description":"no matching hub"}`, false},
		{"chaos_infrastructure_v2", 500, `{"description":"no matching infra or not a k8s infra"}`, true},
		{"chaos_security_governance_rule_v3", 500, `{"message":"mongo: no documents in result"}`, true},
		{"chaos_security_governance_rule_v3", 500, `{"message":"user not found"}`, false},
		{"chaos_security_governance_rule", 200, `{"data":{"getRule":{"rule":null}}}`, true},
		{"chaos_security_governance_rule", 200, `{"data":null,"errors":[{"message":"user group not found"}]}`, false},
		{"chaos_hub", 200, `{"data":null,"errors":[{"message":"internal system error"}]}`, false},
		{"chaos_experiment", 200, `{"name":"old","isRemoved":true}`, true},
	} {
		f := newExample(t, test.name)
		f.wantGone(f.converge(State{}, nil), emulator.Fault{Status: test.status, Body: test.body}, test.gone)
	}
}

func TestChaosLookupsByName(t *testing.T) {
	for _, name := range []string{
		"chaos_hub", "chaos_hub_v2", "chaos_action_template", "chaos_probe_template", "chaos_fault_template", "chaos_experiment_template",
		"chaos_experiment", "chaos_security_governance_condition", "chaos_security_governance_condition_v3",
		"chaos_security_governance_rule", "chaos_security_governance_rule_v3", "service_discovery_agent",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := newExample(t, name)
			var last State
			for _, own := range []string{"a-web", "web-b", "web"} {
				changes := Doc{"name": own}
				for _, key := range []string{"identity", "infra_identifier"} {
					if f.config[key] != nil {
						changes[key] = "id-" + own
					}
				}
				last = f.converge(State{}, changes)
			}
			inputs := chaosInputs("", "name", "org_id", "project_id", "org_identifier", "project_identifier", "environment_identifier")(last.Values)
			want := last.ID()
			if strings.HasSuffix(name, "_template") {
				inputs["hub_identity"] = last.Values["hub_identity"]
			} else if name == "chaos_experiment" {
				want = "acme/web/id-web"
			}
			assert.Equal(t, want, f.lookup(last.Type, inputs)["id"])
			inputs["name"] = "we"
			_, err := f.Lookup(last.Type, inputs)
			f.wantError(err, "there is none")
		})
	}
}

func TestChaosListsReadEveryPage(t *testing.T) {
	f := newExample(t, "chaos_hub_v2")
	for i := range 230 {
		id := fmt.Sprintf("hub%03d", i)
		f.Emulator.Put(emulator.Object{Kind: "chaos_hub_v2", ID: id, Data: Doc{"identity": id, "name": "Hub " + id}})
	}
	assert.Equal(t, "hub229", f.lookup(f.Example.Type, Doc{"name": "Hub hub229"})["identity"])
}

func TestChaosDuplicateInsideA500IsNotAdopted(t *testing.T) {
	for _, name := range []string{"chaos_fault_template", "chaos_experiment"} {
		f := newExample(t, name)
		f.converge(State{}, nil)
		before := len(f.Emulator.Requests())
		state, err := f.Create(f.Example.Type, f.config)
		if sent := len(f.Emulator.Requests()) - before; state.Exists() || sent != 1 || !strings.Contains(fmt.Sprint(err), "import") {
			t.Errorf("%s: got %q after %d requests, and the error %v", name, state.ID(), sent, err)
		}
	}
}

func TestChaosLastHubIsGivenUpWithAWarning(t *testing.T) {
	f := newExample(t, "chaos_hub_v2")
	state := f.converge(State{}, nil)
	f.Emulator.Inject(emulator.Fault{Status: 500, Body: `{"description":"at least one hub is required"}`})
	f.must(f.Delete(state))
	f.wantMessage("stays in Harness")
}

func TestChaosHubSyncTakesAScopedID(t *testing.T) {
	f := newExample(t, "chaos_hub_sync")
	id := tree.Text(f.config, "hub_id")
	state := f.converge(State{}, Doc{"hub_id": "acme/web/" + id, "project_id": "other"})
	if state.ID() != id || tree.Text(state.Values, "last_synced_at") == "" {
		t.Errorf("got %v", state.Values)
	}
}

func TestChaosExperiment(t *testing.T) {
	f := newExample(t, "chaos_experiment")
	localCopy := Doc{"import_type": "LOCAL", "identity": nil, "name": "Pod Loss (EU)", "tags": []any{"team:web"}}
	state := f.converge(State{}, localCopy)
	if state.Values["identity"] != "pod-loss-eu" || !strings.Contains(tree.Text(state.Values, "manifest"), "pod-delete") {
		t.Errorf("got %v", state.Values)
	}
	EditInHarness(t, f.Emulator, "chaos_experiment", "tags", []any{"fault=pod-delete", "team:web"})
	state = f.refresh(state)
	f.wantNoChange(state, f.configWith(localCopy))
	localCopy["description"] = "new"
	_, err := f.Apply(state, f.configWith(localCopy))
	f.wantError(err, "`description` cannot be changed")
}

func TestChaosRuleSendsTheEndThatWasWritten(t *testing.T) {
	for _, name := range []string{"chaos_security_governance_rule", "chaos_security_governance_rule_v3"} {
		f := newExample(t, name)
		window := func(start int, key string, value any) Doc {
			return Doc{
				"time_windows":  []any{Doc{"time_zone": "UTC", "start_time": start, key: value}},
				"condition_ids": []any{"acme/web/nights"},
			}
		}
		state := f.converge(State{}, window(1000, "duration", "10s"))
		state = f.converge(state, window(5000, "duration", "10s"))
		f.wantAllStored("chaos_rule", "timeWindows.endTime", "15000")
		f.converge(state, window(7000, "end_time", 15000))
		f.wantAllStored("chaos_rule", "timeWindows.duration", "8s")
	}
}

func TestChaosImageRegistry(t *testing.T) {
	f := newExample(t, "chaos_image_registry")
	state := f.converge(State{}, nil)
	assert.Equal(t, state.ID(), f.converge(state, Doc{"registry_account": "moved"}).ID())
	f.wantAllStored("chaos_image_registry", "secretName", "mirror-pull")

	f.converge(State{}, Doc{"org_id": nil, "project_id": nil, "is_override_allowed": true})
	f.converge(State{}, Doc{"project_id": nil, "registry_account": "central"})
	found := f.lookup(state.Type, Doc{"org_id": "acme", "project_id": "web", "check_override": true})
	if found["override_blocked_by_scope"] != "ORGANIZATION" || found["registry_account"] != "central" {
		t.Errorf("got %v", found)
	}
	_, err := f.Create(state.Type, f.configWith(Doc{"secret_name": nil}))
	f.wantError(err, "needs `secret_name`")
}

func TestChaosImageRegistryOfANewProjectIsTheAccounts(t *testing.T) {
	f := newExample(t, "chaos_image_registry")
	assert.Equal(t, "harness", f.lookup(f.Example.Type, inWeb())["registry_account"])
	assert.Equal(t, "ACCOUNT", f.lookup(f.Example.Type, inWeb(Doc{"check_override": true}))["override_blocked_by_scope"])
}

func TestChaosImportKeepsWhatLooksUnset(t *testing.T) {
	f := newExample(t, "chaos_image_registry")
	f.converge(State{}, Doc{"custom_images": []any{Doc{}}})
	assert.Len(t, f.must(f.Import(f.Example.Type, "acme/web")).Values["custom_images"], 1)

	const path, usual = "spec.chaos.kubernetes.image", "chaosnative/chaos-go-runner:ci"
	f = newExample(t, "chaos_fault_template")
	tree.Put(f.config, path, usual)
	imported := f.must(f.Import(f.Example.Type, f.converge(State{}, nil).ID()))
	assert.Equal(t, usual, tree.Text(imported.Values, path))
	tree.Put(f.config, path, "mirror/runner:1")
	state := f.converge(imported, nil)
	tree.Put(f.config, path, nil)
	f.converge(state, nil)
	f.wantAllStored("chaos_fault_template", path, usual)
}

func TestChaosInfrastructureV2(t *testing.T) {
	f := newExample(t, "chaos_infrastructure_v2")
	changes := Doc{
		"name": "Staging (EU)", "infra_type": "KubernetesV2", "infra_scope": "cluster", "tags": []any{"eu"},
		"image_registry": []any{Doc{"registry_server": "registry.example.com", "is_private": true}},
	}
	f.Emulator.Inject(replyLost.Fault)
	state := f.converge(State{}, changes)
	if state.Values["name"] != "staging--eu" || state.Values["infra_type"] != "KUBERNETESV2" {
		t.Errorf("got %v", state.Values)
	}
	f.wantAllStored("chaos_infrastructure", "tags", "[eu]")

	tree.Put(changes, "image_registry.is_private", false)
	state = f.converge(state, changes)
	f.wantAllStored("chaos_infrastructure", "imageRegistry.isPrivate", "false")

	changes["discovery_agent_id"] = "late"
	f.must(f.Apply(state, f.configWith(changes)))
	f.wantMessage("`discovery_agent_id` only at creation")
}

func TestChaosInfrastructureV2LookupShowsOnlyItsOwnRegistry(t *testing.T) {
	f := newExample(t, "chaos_infrastructure_v2")
	inputs := chaosInputs("", "org_id", "project_id", "environment_id", "infra_id")
	state := f.converge(State{}, nil)
	found := f.lookup(state.Type, inputs(state.Values))
	if !tree.IsZero(found["image_registry"]) || tree.Text(state.Values, "image_registry.registry_server") != "docker.io" {
		t.Errorf("with no registry, the lookup has %v and the state %v", found["image_registry"], state.Values["image_registry"])
	}

	own := Doc{
		"registry_server": "registry.example.com", "registry_account": "chaos", "is_private": true, "secret_name": "pull",
		"use_custom_images": true, "custom_images": []any{Doc{"ddcr": "runner:1"}},
	}
	state = f.converge(state, Doc{"image_registry": []any{own}})
	found = f.lookup(state.Type, inputs(state.Values))
	got, want := tree.Object(found["image_registry"]), tree.Object(state.Values["image_registry"])
	if got["registry_server"] != "registry.example.com" || len(Differences(want, got)) > 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChaosProbeSendsBasicCredentials(t *testing.T) {
	f := newExample(t, "chaos_probe_template")
	auth := []any{Doc{"type": "Basic", "username": "probe", "password": "open"}}
	f.converge(State{}, Doc{"http_probe": []any{Doc{"url": "https://example.com", "auth": auth}}})
	f.wantAllStored("chaos_probe_template", "probeProperties.httpProbe.auth", "map[credentials:cHJvYmU6b3Blbg== type:Basic]")
	f.wantAllStored("chaos_probe_template", "probeProperties.httpProbe.method", "map[get:map[]]")
}

func TestChaosDefaultsSurviveALostReply(t *testing.T) {
	for name, changes := range map[string]Doc{
		"chaos_experiment_template": {"spec": []any{Doc{"infra_type": "Linux", "infra_id": "<+input>"}}},
		"service_discovery_agent":   nil,
	} {
		f := newExample(t, name)
		f.failNext("POST", "", replyLost.Fault)
		f.converge(State{}, changes)
		assert.Equal(t, 1, f.Emulator.FaultsFired())
	}
}

func TestDiscoveryScheduleGoesBackToTheUsual(t *testing.T) {
	f := newExample(t, "service_discovery_agent")
	config := tree.Clone(f.config["config"])
	tree.Put(tree.Object(config), "data.cron", []any{Doc{"expression": "0 * * * *"}})
	f.converge(f.converge(State{}, Doc{"config": config}), nil)
	f.wantAllStored("service_discovery_agent", "config.data.cron.expression", "0/15 * * * *")
}
