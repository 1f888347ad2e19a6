package lifecycle

import (
	"fmt"
	"maps"
	"net/http"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// chaosCase is a stack on which a resource's example is ready to be created.
type chaosCase struct {
	*testing.T
	*Stack
	config Doc
}

func newChaosCase(t *testing.T, name string) chaosCase {
	s := NewStack(t, emulator.Options{})
	return chaosCase{t, s, s.Prepare(t, "harness_"+name)}
}

func (c chaosCase) with(changes Doc) Doc {
	config := maps.Clone(c.config)
	maps.Copy(config, changes)
	maps.DeleteFunc(config, func(_ string, value any) bool { return value == nil })
	return config
}

// apply lays changes over the example, and wants no change to be left. A nil removes an attribute.
func (c chaosCase) apply(state State, changes Doc) State {
	c.Helper()
	state.Type = c.Example.Type
	state, err := c.Apply(state, c.with(changes))
	if err == nil {
		state, err = c.Refresh(state)
	}
	if err != nil {
		c.Fatal(err)
	}
	if left := must(c.Plan(state, c.with(changes))).Changes; len(left) > 0 {
		c.Fatalf("a plan still shows %v", left)
	}
	return state
}

// stored checks a value of the first object of a kind on the emulator.
func (c chaosCase) stored(kind, path, want string) {
	c.Helper()
	for _, object := range c.Emulator.Objects() {
		if object.Kind == kind {
			if got := fmt.Sprint(tree.At(object.Data, path)); got != want {
				c.Errorf("%s is %s, want %s", path, got, want)
			}
			return
		}
	}
	c.Errorf("there is no %s", kind)
}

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
		c := newChaosCase(t, test.name)
		state := c.apply(State{}, nil)
		c.Emulator.Inject(emulator.Fault{Status: test.status, Body: test.body})
		if state, err := c.Refresh(state); test.gone != (err == nil) || test.gone && state.Exists() {
			t.Errorf("%s, %s: want gone to be %v, got %q and the error %v", test.name, test.body, test.gone, state.ID(), err)
		}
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
			c := newChaosCase(t, name)
			var last State
			for _, own := range []string{"a-web", "web-b", "web"} {
				changes := Doc{"name": own}
				for _, key := range []string{"identity", "infra_identifier"} {
					if c.config[key] != nil {
						changes[key] = "id-" + own
					}
				}
				last = c.apply(State{}, changes)
			}
			inputs := chaosInputs("", "name", "org_id", "project_id", "org_identifier", "project_identifier", "environment_identifier")(last.Values)
			want := last.ID()
			if strings.HasSuffix(name, "_template") {
				inputs["hub_identity"] = last.Values["hub_identity"]
			} else if name == "chaos_experiment" {
				want = "acme/web/id-web"
			}
			if found, err := c.Lookup(last.Type, inputs); err != nil || found["id"] != want {
				t.Errorf("got %v and the error %v, want %s", found["id"], err, want)
			}
			inputs["name"] = "we"
			if _, err := c.Lookup(last.Type, inputs); err == nil || !strings.Contains(err.Error(), "there is none") {
				t.Errorf("part of a name gives %v", err)
			}
		})
	}
}

func TestChaosListsReadEveryPage(t *testing.T) {
	c := newChaosCase(t, "chaos_hub_v2")
	for i := range 230 {
		id := fmt.Sprintf("hub%03d", i)
		c.Emulator.Put(emulator.Object{Kind: "chaos_hub_v2", ID: id, Data: Doc{"identity": id, "name": "Hub " + id}})
	}
	if found, err := c.Lookup(c.Example.Type, Doc{"name": "Hub hub229"}); err != nil || found["identity"] != "hub229" {
		t.Errorf("got %v and the error %v", found, err)
	}
}

func TestChaosDuplicateInsideA500IsNotAdopted(t *testing.T) {
	for _, name := range []string{"chaos_fault_template", "chaos_experiment"} {
		c := newChaosCase(t, name)
		c.apply(State{}, nil)
		before := len(c.Emulator.Requests())
		state, err := c.Create(c.Example.Type, c.config)
		if sent := len(c.Emulator.Requests()) - before; state.Exists() || sent != 1 || !strings.Contains(fmt.Sprint(err), "import") {
			t.Errorf("%s: got %q after %d requests, and the error %v", name, state.ID(), sent, err)
		}
	}
}

func TestChaosLastHubIsGivenUpWithAWarning(t *testing.T) {
	c := newChaosCase(t, "chaos_hub_v2")
	state := c.apply(State{}, nil)
	c.Emulator.Inject(emulator.Fault{Status: 500, Body: `{"description":"at least one hub is required"}`})
	if _, err := c.Delete(state); err != nil || !strings.Contains(fmt.Sprint(c.Messages()), "stays in Harness") {
		t.Errorf("got the error %v and the messages %v", err, c.Messages())
	}
}

func TestChaosHubSyncTakesAScopedID(t *testing.T) {
	c := newChaosCase(t, "chaos_hub_sync")
	id := tree.Text(c.config, "hub_id")
	state := c.apply(State{}, Doc{"hub_id": "acme/web/" + id, "project_id": "other"})
	if state.ID() != id || tree.Text(state.Values, "last_synced_at") == "" {
		t.Errorf("got %v", state.Values)
	}
}

func TestChaosExperiment(t *testing.T) {
	c := newChaosCase(t, "chaos_experiment")
	copied := Doc{"import_type": "LOCAL", "identity": nil, "name": "Pod Loss (EU)", "tags": []any{"team:web"}}
	state := c.apply(State{}, copied)
	if state.Values["identity"] != "pod-loss-eu" || !strings.Contains(tree.Text(state.Values, "manifest"), "pod-delete") {
		t.Errorf("got %v", state.Values)
	}
	for _, object := range c.Emulator.Objects() {
		if object.Kind == "chaos_experiment" {
			object.Data["tags"] = []any{"fault=pod-delete", "team:web"}
			c.Emulator.Put(object)
		}
	}
	state = must(c.Refresh(state))
	if changes := must(c.Plan(state, c.with(copied))).Changes; len(changes) > 0 {
		t.Errorf("a tag that Harness added shows as %v", changes)
	}
	copied["description"] = "new"
	if _, err := c.Apply(state, c.with(copied)); !strings.Contains(fmt.Sprint(err), "`description` cannot be changed") {
		t.Errorf("an edit gives %v", err)
	}
}

func TestChaosRuleSendsTheEndThatWasWritten(t *testing.T) {
	for _, name := range []string{"chaos_security_governance_rule", "chaos_security_governance_rule_v3"} {
		c := newChaosCase(t, name)
		window := func(start int, key string, value any) Doc {
			return Doc{
				"time_windows":  []any{Doc{"time_zone": "UTC", "start_time": start, key: value}},
				"condition_ids": []any{"acme/web/nights"},
			}
		}
		state := c.apply(State{}, window(1000, "duration", "10s"))
		state = c.apply(state, window(5000, "duration", "10s"))
		c.stored("chaos_rule", "timeWindows.endTime", "15000")
		c.apply(state, window(7000, "end_time", 15000))
		c.stored("chaos_rule", "timeWindows.duration", "8s")
	}
}

func TestChaosImageRegistry(t *testing.T) {
	c := newChaosCase(t, "chaos_image_registry")
	state := c.apply(State{}, nil)
	if moved := c.apply(state, Doc{"registry_account": "moved"}); moved.ID() != state.ID() {
		t.Errorf("the ID went from %q to %q", state.ID(), moved.ID())
	}
	c.stored("chaos_image_registry", "secretName", "mirror-pull")

	c.apply(State{}, Doc{"project_id": nil, "registry_account": "central"})
	found := must(c.Lookup(state.Type, Doc{"org_id": "acme", "project_id": "web", "check_override": true}))
	if found["override_blocked_by_scope"] != "ORGANIZATION" || found["registry_account"] != "central" {
		t.Errorf("got %v", found)
	}
	if _, err := c.Create(state.Type, c.with(Doc{"secret_name": nil})); !strings.Contains(fmt.Sprint(err), "needs `secret_name`") {
		t.Errorf("a private registry with no secret gives %v", err)
	}
}

func TestChaosInfrastructureV2(t *testing.T) {
	c := newChaosCase(t, "chaos_infrastructure_v2")
	changes := Doc{
		"name": "Staging (EU)", "infra_type": "KubernetesV2", "infra_scope": "cluster", "tags": []any{"eu"},
		"image_registry": []any{Doc{"registry_server": "registry.example.com", "is_private": true}},
	}
	c.Emulator.Inject(emulator.Fault{Times: 1, AfterWrite: true, Reset: true})
	state := c.apply(State{}, changes)
	if state.Values["name"] != "staging--eu" || state.Values["infra_type"] != "KUBERNETESV2" {
		t.Errorf("got %v", state.Values)
	}
	c.stored("chaos_infrastructure", "tags", "[eu]")

	tree.Put(changes, "image_registry.is_private", false)
	state = c.apply(state, changes)
	c.stored("chaos_infrastructure", "imageRegistry.isPrivate", "false")

	changes["discovery_agent_id"] = "late"
	must(c.Apply(state, c.with(changes)))
	if !strings.Contains(fmt.Sprint(c.Messages()), "`discovery_agent_id` only at creation") {
		t.Errorf("got the messages %v", c.Messages())
	}
}

func TestChaosInfrastructureV2LookupShowsOnlyItsOwnRegistry(t *testing.T) {
	c := newChaosCase(t, "chaos_infrastructure_v2")
	inputs := chaosInputs("", "org_id", "project_id", "environment_id", "infra_id")
	state := c.apply(State{}, nil)
	found := must(c.Lookup(state.Type, inputs(state.Values)))
	if !tree.IsZero(found["image_registry"]) || tree.Text(state.Values, "image_registry.registry_server") != "docker.io" {
		t.Errorf("with no registry, the lookup has %v and the state %v", found["image_registry"], state.Values["image_registry"])
	}

	own := Doc{
		"registry_server": "registry.example.com", "registry_account": "chaos", "is_private": true, "secret_name": "pull",
		"use_custom_images": true, "custom_images": []any{Doc{"ddcr": "runner:1"}},
	}
	state = c.apply(state, Doc{"image_registry": []any{own}})
	found = must(c.Lookup(state.Type, inputs(state.Values)))
	got, want := tree.Object(found["image_registry"]), tree.Object(state.Values["image_registry"])
	if got["registry_server"] != "registry.example.com" || len(Differences(want, got)) > 0 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChaosProbeSendsBasicCredentials(t *testing.T) {
	c := newChaosCase(t, "chaos_probe_template")
	auth := []any{Doc{"type": "Basic", "username": "probe", "password": "open"}}
	c.apply(State{}, Doc{"http_probe": []any{Doc{"url": "https://example.com", "auth": auth}}})
	c.stored("chaos_probe_template", "probeProperties.httpProbe.auth", "map[credentials:cHJvYmU6b3Blbg== type:Basic]")
	c.stored("chaos_probe_template", "probeProperties.httpProbe.method", "map[get:map[]]")
}

func TestChaosDefaultsSurviveALostReply(t *testing.T) {
	for name, changes := range map[string]Doc{
		"chaos_experiment_template": {"spec": []any{Doc{"infra_type": "Linux", "infra_id": "<+input>"}}},
		"service_discovery_agent":   nil,
	} {
		c := newChaosCase(t, name)
		c.Emulator.Inject(emulator.Fault{Times: 1, AfterWrite: true, Reset: true, Match: func(r emulator.Request) bool {
			return r.Method == http.MethodPost
		}})
		if c.apply(State{}, changes); c.Emulator.FaultsFired() != 1 {
			t.Errorf("%s: no reply was lost", name)
		}
	}
}

func TestDiscoveryScheduleGoesBackToTheUsual(t *testing.T) {
	c := newChaosCase(t, "service_discovery_agent")
	config := tree.Clone(c.config["config"])
	tree.Put(tree.Object(config), "data.cron", []any{Doc{"expression": "0 * * * *"}})
	c.apply(c.apply(State{}, Doc{"config": config}), nil)
	c.stored("service_discovery_agent", "config.data.cron.expression", "0/15 * * * *")
}
