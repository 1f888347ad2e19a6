package lifecycle

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// exampleOf prepares a resource's example, and returns its state before the create and its configuration.
func exampleOf(t *testing.T, name string) (*life, State, Doc) {
	l := &life{T: t, Stack: NewStack(t, StoppedClock())}
	return l, State{Type: "harness_" + name}, l.Prepare(t, "harness_"+name)
}

// onlyObject returns the emulator's one object of a kind.
func (l *life) onlyObject(kind string) emulator.Object {
	l.Helper()
	var found []emulator.Object
	for _, object := range l.Emulator.Objects() {
		if object.Kind == kind {
			found = append(found, object)
		}
	}
	if len(found) != 1 {
		l.Fatalf("the emulator holds %d objects of the kind %s", len(found), kind)
	}
	return found[0]
}

func TestAutoStoppingTellsAbsenceFromFailure(t *testing.T) {
	for _, c := range []struct {
		name, message string
		gone          bool
	}{
		{"autostopping_rule_k8s", "Error finding service by id 1 : <nil>", true},
		{"autostopping_rule_k8s", "Error finding service by id 1 : connection refused", false},
		{"cluster_orchestrator", "Could not find cluster orchestrator details. invalid cluster id", true},
		{"cluster_orchestrator", "Could not find cluster orchestrator details. connection refused", false},
		{"cluster_orchestrator_config", "Could not find cluster orchestrator details. invalid cluster id", true},
		{"autostopping_aws_alb", "invalid cluster id", false},
	} {
		l, state, config := exampleOf(t, c.name)
		state = l.converge("create", state, config)
		l.Emulator.Inject(emulator.Fault{Status: 500, Body: fmt.Sprintf(`{"success":false,"errors":[%q]}`, c.message)})
		state, err := l.Refresh(state)
		if state.Exists() == c.gone || (err == nil) != c.gone {
			t.Errorf("%s, %q: the ID is %q and the error %v", c.name, c.message, state.ID(), err)
		}
	}
}

func TestAutoStoppingFailureInsideA200(t *testing.T) {
	l, state, config := exampleOf(t, "cluster_orchestrator_config")
	l.Emulator.Inject(emulator.Fault{Status: 200, Body: `{"success":false,"errors":["no such strategy"]}`})
	if state, err := l.Apply(state, config); state.Exists() || err == nil || !strings.Contains(err.Error(), "no such strategy") {
		t.Errorf("the ID is %q and the error %v", state.ID(), err)
	}
}

func TestAutoStoppingImportChecksTheKind(t *testing.T) {
	for name, other := range map[string]string{"rule_k8s": "rule_vm", "aws_proxy": "aws_alb", "gcp_proxy": "azure_proxy"} {
		l, state, config := exampleOf(t, "autostopping_"+name)
		state = l.converge("create", state, config)
		if imported := check(l, l.Import)(state.Type, "acme/web/"+state.ID()); imported.ID() != state.ID() {
			t.Errorf("%s: an import with a scope gives %q", name, imported.ID())
		}
		if _, err := l.Import("harness_autostopping_"+other, state.ID()); err == nil {
			t.Errorf("a %s is imported as a %s", name, other)
		}
	}
}

func TestAutoStoppingKeepsThePortThatHarnessPicked(t *testing.T) {
	l, state, config := exampleOf(t, "autostopping_rule_vm")
	state = l.converge("create", state, config)
	config["idle_time_mins"] = 45
	state = l.converge("update", state, config)
	if port := tree.Text(state.Values, "connect.ssh"); port != "20001" {
		t.Errorf("SSH is on port %q", port)
	}
}

func TestAutoStoppingDeletesCloudResourcesOnlyWithConsent(t *testing.T) {
	for _, consent := range []bool{false, true} {
		l, state, config := exampleOf(t, "autostopping_aws_alb")
		config["delete_cloud_resources_on_destroy"] = consent
		_, err := l.Delete(l.converge("create", state, config))
		l.ok(err)
		requests := l.Emulator.Requests()
		last := requests[len(requests)-1]
		if want := fmt.Sprintf(`"with_resources":%v`, consent); last.Method != http.MethodDelete || !strings.Contains(string(last.Body), want) {
			t.Errorf("got %s %s, want %s", last.Method, last.Body, want)
		}
	}
}

func TestAutoStoppingScheduleHours(t *testing.T) {
	for times, want := range map[[2]string]string{
		{"8:05", " 17:30"}: "map[days:[1 5] end_time:map[hour:17 min:30] start_time:map[hour:8 min:5]]",
		{"00:00", "24:00"}: "map[all_day:true days:[1 5]]",
		{"", ""}:           "map[days:[1 5] end_time:map[hour:23 min:59] start_time:map[hour:0 min:0]]",
	} {
		l, state, config := exampleOf(t, "autostopping_schedule")
		repeats := Doc{"days": []any{"FRI", "MON"}}
		if times[0] != "" {
			repeats["start_time"], repeats["end_time"] = times[0], times[1]
		}
		config["repeats"] = []any{repeats}
		l.converge("create", state, config)
		if got := fmt.Sprint(tree.At(l.onlyObject("autostopping_schedule").Data, "details.uptime.days")); got != want {
			t.Errorf("%q: got %s, want %s", times, got, want)
		}
	}
}

func TestAutoStoppingManifestMayBeRespelled(t *testing.T) {
	l, state, config := exampleOf(t, "autostopping_rule_k8s")
	state = l.converge("create", state, config)
	config["rule_yaml"] = "# Cart\r\n" + strings.NewReplacer("\n", "\r\n", "  ", "    ").Replace(tree.Text(config, "rule_yaml"))
	if changes := check(l, l.Plan)(state, config).Changes; len(changes) > 0 {
		t.Errorf("a plan shows %v", changes)
	}
}

func TestAutoStoppingAlertIsFoundOnALaterPage(t *testing.T) {
	l, state, config := exampleOf(t, "autostopping_alert")
	for i := range 120 {
		l.Emulator.Put(emulator.Object{Kind: "autostopping_alert", ID: fmt.Sprint(i), Data: Doc{"id": fmt.Sprint(i), "name": fmt.Sprint(i)}})
	}
	state = l.converge("create", state, config)
	if found := check(l, l.Lookup)(state.Type, config); found["identifier"] != state.ID() {
		t.Errorf("found %v, want %s", found, state.ID())
	}
}

func TestClusterOrchestratorSettingsAsSent(t *testing.T) {
	l, state, config := exampleOf(t, "cluster_orchestrator_config")
	config["disabled"] = true
	config["replacement_schedule"] = []any{Doc{
		"window_type": "always", "applies_to": []any{Doc{"consolidation": false, "harness_pod_eviction": false, "reverse_fallback": false}},
	}}
	tree.Object(config["distribution"])["ondemand_replica_percentage"] = 33.5
	warnings := check(l, l.Validate)(state.Type, config)
	l.converge("create", state, config)
	held := l.onlyObject("cluster_orchestrator").Data
	got := fmt.Sprint(tree.At(held, "config.on_demand_split"), tree.At(held, "config.spot_split"), held["disabled"])
	if strings.ReplaceAll(got, " ", "") != "3367true" || !strings.Contains(fmt.Sprint(warnings), "is sent as 33") {
		t.Errorf("the server holds %v, and the warnings are %v", held, warnings)
	}
}

func TestCostRefusalsAtPreview(t *testing.T) {
	for _, c := range []struct {
		name, attribute string
		value           any
		want            string
	}{
		{"autostopping_alert", "rule_id_list", []any{7}, "set only one of"},
		{"autostopping_rule_k8s", "rule_yaml", "a: 1\n---\nb: 2\n", "2 YAML documents"},
		{"autostopping_schedule", "ending_on", "2030-01-01 00:00:00", "needs `starting_from`"},
		{"autostopping_schedule", "starting_from", "2030-01-01", "is not a date and time"},
	} {
		l, state, config := exampleOf(t, c.name)
		config[c.attribute] = c.value
		_, err := l.Validate(state.Type, config)
		if err == nil {
			_, err = l.Plan(state, config)
		}
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %s: got %v, want %q", c.name, c.attribute, err, c.want)
		}
	}
}
