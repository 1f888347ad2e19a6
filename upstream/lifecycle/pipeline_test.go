package lifecycle

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func inlinePipeline(id string) Doc {
	return inWeb(Doc{"identifier": id, "name": "Build", "yaml": "pipeline: {name: Build, identifier: " + id + "}"})
}

func templateVersion(label string, more ...Doc) Doc {
	text := "template:\n  identifier: wait\n  name: Wait\n  versionLabel: " + label + "\n"
	return inWeb(append([]Doc{{"identifier": "wait", "name": "Wait", "version": label, "template_yaml": text}}, more...)...)
}

func (d delivery) stableVersion() any {
	d.t.Helper()
	found, err := d.Lookup("harness_platform_template", inWeb(Doc{"identifier": "wait"}))
	if err != nil {
		d.t.Fatal(err)
	}
	return found["version"]
}

func TestAPipelineSurvivesALaggingReadAndAProxy(t *testing.T) {
	d := newDelivery(t)
	d.Emulator.Inject(emulator.Fault{Match: requestTo("GET", "/build"), Lag: true, Times: 1})
	state := d.create("pipeline", inlinePipeline("build"))
	if state.ID() != "build" || d.Emulator.FaultsFired() != 1 {
		t.Fatalf("the ID is %q, after %d faults", state.ID(), d.Emulator.FaultsFired())
	}
	d.Emulator.Inject(emulator.Fault{Status: 404, Body: "<html>Not Found</html>"})
	_, err := d.Refresh(state)
	d.mentions(err, "web page")
	_ = d.Emulator.Close()
	_, err = d.Refresh(state)
	d.mentions(err, "cannot connect")
}

func TestYAMLThatContradictsItsResourceIsRefusedAtPreview(t *testing.T) {
	d := newDelivery(t)
	_, err := d.Validate("harness_platform_pipeline", inWeb(inlinePipeline("build"), Doc{"yaml": "pipeline: [unclosed"}))
	d.mentions(err, "line 1")
	_, err = d.Validate("harness_platform_pipeline", inWeb(inlinePipeline("build"), Doc{"identifier": "deploy"}))
	d.mentions(err, `"build"`, `"deploy"`)
	_, err = d.Validate("harness_platform_template", templateVersion("1.10", Doc{"version": "1.1"}))
	d.mentions(err, `"1.10"`, `"1.1"`)
}

func TestANameThatIsNotTheYAMLsMakesNoDiff(t *testing.T) {
	d := newDelivery(t)
	pipeline := inWeb(inlinePipeline("build"), Doc{"name": "pipeline-b2233f0"})
	d.settled(d.create("pipeline", pipeline), pipeline)
	trigger := inWeb(Doc{
		"identifier": "push", "name": "push-b2233f0", "target_id": "build", "yaml": "trigger: {identifier: push, name: Push}",
	})
	d.settled(d.create("triggers", trigger), trigger)

	template := templateVersion("v1", Doc{"name": "template-b2233f0", "tags": []any{"team:web"}})
	d.settled(d.create("template", template), template)
	warnings, _ := d.Validate("harness_platform_template", template)
	d.mentions(strings.Join(warnings, "\n"), "`name` differs from template.name", "`tags` differs from template.tags")
}

func TestATemplateIsComparedByMeaningAndReplacedByIdentity(t *testing.T) {
	d := newDelivery(t)
	state := d.create("template", templateVersion("v1"))
	const retyped = "template:\r\n    name: 'Wait'\r\n    versionLabel: v1\r\n    identifier: wait"
	d.settled(state, templateVersion("v1", Doc{"template_yaml": retyped}))
	for _, changed := range []Doc{templateVersion("v2"), templateVersion("v1", Doc{"identifier": "pause"})} {
		if !d.plan(state, changed).Replaces {
			t.Errorf("%v does not replace it", changed)
		}
	}
}

func TestTheStableVersionMovesOnlyWhenAsked(t *testing.T) {
	d := newDelivery(t)
	stable, unstable := Doc{"is_stable": true}, Doc{"is_stable": false}
	first := d.settled(d.create("template", templateVersion("v1", unstable)), templateVersion("v1", unstable))
	second := d.create("template", templateVersion("v2", stable))
	d.mentions(d.stableVersion(), "v2")

	d.got(d.Apply(first, templateVersion("v1", stable)))
	d.mentions(d.stableVersion(), "v1")
	// The second's state still says that it is stable.
	d.got(d.Apply(second, templateVersion("v2", Doc{"comments": "Reworded"})))
	d.mentions(d.stableVersion(), "v1")

	d.mentions(d.got(d.Import(first.Type, "acme/web/wait")).Values["version"], "v1")
	d.mentions(d.got(d.Import(first.Type, "acme/web/wait/versions/v2")).Values["version"], "v2")
}

func TestDeletingOneVersionKeepsTheOthers(t *testing.T) {
	d := newDelivery(t)
	var states []State
	for _, label := range []string{"v1", "v2", "v3"} {
		states = append(states, d.create("template", templateVersion(label)))
	}
	d.got(d.Delete(states[1]))
	d.mentions(d.stableVersion(), "v1")
	if d.got(d.Refresh(states[1])).Exists() || !d.got(d.Refresh(states[2])).Exists() {
		t.Fatal("the wrong versions are left")
	}

	d.Emulator.Inject(emulator.Fault{Match: requestTo("DELETE", "/v1"), Skip: 1, Times: 1, Status: 400, Body: `{"message":"in use"}`})
	_, err := d.Delete(states[0])
	d.mentions(err, "in use")
	d.mentions(d.stableVersion(), "v1")

	d.got(d.Delete(states[0]))
	d.mentions(d.stableVersion(), "v3")
	d.mentions(strings.Join(d.Messages(), "\n"), `"v3" is now the stable one`)
}

func TestATriggerThatDoesNotExistIsGone(t *testing.T) {
	d := newDelivery(t)
	state := d.ApplyExample(t, "harness_platform_triggers")
	const reply = `{"status":"ERROR","code":"INVALID_REQUEST","message":"Trigger nightly does not exist"}`
	d.Emulator.Inject(emulator.Fault{Status: 400, Body: reply})
	if d.got(d.Refresh(state)).Exists() {
		t.Error("it is still in state")
	}
}

func TestIfMatchGuardsATrigger(t *testing.T) {
	d := newDelivery(t)
	state := d.ApplyExample(t, "harness_platform_triggers")
	_, err := d.Apply(state, inWeb(d.Example.Config, Doc{"if_match": "7"}))
	d.mentions(err, "has changed")
	d.got(d.Apply(state, inWeb(d.Example.Config, Doc{"if_match": "0"})))
}

func TestDeliveryListsReadEveryPageUnlessOneIsAskedFor(t *testing.T) {
	d := newDelivery(t)
	for kind, size := range map[string]string{"pipeline": "limit", "service": "size", "environment": ""} {
		for i := range 120 {
			id := fmt.Sprintf("e%03d", i)
			d.Emulator.Put(emulator.Object{Kind: kind, Org: "acme", Project: "web", ID: id, Data: Doc{"identifier": id, "name": id}})
		}
		all, err := d.Lookup("harness_platform_"+kind+"_list", inWeb())
		if found := len(tree.Objects(all, kind+"s")); err != nil || found != 120 {
			t.Errorf("%d of 120 %ss: %v", found, kind, err)
		}
		if size == "" {
			continue
		}
		page, err := d.Lookup("harness_platform_"+kind+"_list", inWeb(Doc{"page": 1, size: 7}))
		if items := tree.Objects(page, kind+"s"); err != nil || len(items) != 7 || items[0]["identifier"] != "e007" {
			t.Errorf("the second page of %ss is %v: %v", kind, items, err)
		}
	}
}

func TestIgnoredYAMLKeepsAnEditMadeInHarness(t *testing.T) {
	c := newAccessCase(t, "pipeline")
	state := c.apply(State{}, nil)
	c.apply(state, Doc{"yaml": c.config["yaml"].(string) + "  timeout: 7h\n"})
	c.config["name"] = "Renamed"
	must(c.ApplyIgnoring(must(c.Refresh(state)), c.config, "yaml"))
	require.Regexp(t, `(?s)name: Renamed.*timeout: 7h`, must(c.Refresh(state)).Values["yaml"])
}
