package lifecycle

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func newFMECase(t *testing.T, name string) accessCase {
	s := NewStack(t, emulator.Options{})
	return accessCase{t, s, s.Prepare(t, "harness_fme_"+name)}
}

func (c accessCase) wantNoChange(state State, config Doc) {
	c.Helper()
	if changes := must(c.Plan(state, config)).Changes; len(changes) > 0 {
		c.Errorf("a plan shows %v", changes)
	}
}

func TestFMEWorkspaceIsLookedUpOnce(t *testing.T) {
	c := newFMECase(t, "flag_set")
	var creates sync.WaitGroup
	for i := range 10 {
		creates.Go(func() {
			if _, err := c.try(State{}, Doc{"name": fmt.Sprint("set", i)}); err != nil {
				t.Error(err)
			}
		})
	}
	creates.Wait()
	must(c.Lookup("harness_fme_workspace", Doc{"org_id": "acme", "project_id": "web"}))
	lookups := slices.DeleteFunc(c.Emulator.Requests(), func(r emulator.Request) bool { return !strings.HasSuffix(r.Path, "/workspaces") })
	if len(lookups) != 1 {
		t.Errorf("%d look-ups", len(lookups))
	}
}

func TestFMEWorkspaceByName(t *testing.T) {
	c := newFMECase(t, "flag_set")
	if found := must(c.Lookup("harness_fme_workspace", Doc{"name": "Web"})); found["org_id"] != "acme" || found["project_id"] != "web" {
		t.Errorf("found %v", found)
	}
	for _, inputs := range []Doc{{}, {"name": "Web", "org_id": "acme", "project_id": "web"}} {
		_, err := c.Lookup("harness_fme_workspace", inputs)
		c.wantRefusal(err, "give either")
	}
}

func TestFMEHasItsOwnEndpoint(t *testing.T) {
	t.Setenv("FME_ADMIN_API_ENDPOINT", "")
	c, other := newFMECase(t, "flag_set"), newFMECase(t, "flag_set")
	for endpoint, server := range map[string]accessCase{"": c, other.Emulator.FMEEndpoint(): other} {
		must(c.Connect(t, upstream.New(c.Host()), Doc{"fme_admin_api_endpoint": endpoint}).Create(c.Example.Type, c.config))
		server.wantHeld("fme_flag_set", "name", "storefront")
	}
}

func TestFMEObjectsAreGoneOnlyWithTheirProject(t *testing.T) {
	c := newFMECase(t, "segment")
	state := c.apply(State{}, nil)
	c.fail("GET", "/workspaces", emulator.Fault{Times: 2, Body: `{"objects": [], "totalCount": 0}`})
	_, err := c.Connect(t, upstream.New(c.Host()), nil).Refresh(state)
	c.wantRefusal(err, "no Feature Management workspace")

	c.Emulator.Remove(emulator.Object{Kind: "project", Org: "acme", ID: "web"})
	if must(c.Connect(t, upstream.New(c.Host()), nil).Refresh(state)).Exists() {
		t.Error("it outlived its project")
	}
}

func TestFMEOutwaitsLag(t *testing.T) {
	c := newFMECase(t, "large_segment")
	lag := emulator.Fault{Times: 3, Lag: true}
	c.fail("POST", c.config["traffic_type_id"].(string), lag)
	state := c.apply(State{}, nil)
	c.fail("GET", "/newsletter_readers", lag)
	found := must(c.Lookup(c.Example.Type, Doc{"org_id": "acme", "project_id": "web", "name": "newsletter_readers"}))
	if found["id"] != state.Values["large_segment_id"] || found["traffic_type_id"] != c.config["traffic_type_id"] {
		t.Errorf("found %v", found)
	}
	if fired := c.Emulator.FaultsFired(); fired != 6 {
		t.Errorf("%d requests met the lag", fired)
	}
}

func TestFMEImportFindsTheTrafficType(t *testing.T) {
	for _, name := range []string{"feature_flag", "segment", "large_segment", "rule_based_segment"} {
		c := newFMECase(t, name)
		id := c.apply(State{}, nil).ID()
		if name == "rule_based_segment" {
			c.fail("GET", id, emulator.Fault{Body: `{"rules": []}`})
		}
		c.wantNoChange(must(c.Import(c.Example.Type, "acme/web/"+id)), c.config)
	}
}

func TestFMEKeyStaysOutOfMessages(t *testing.T) {
	c := newFMECase(t, "api_key")
	state := c.apply(State{}, nil)
	key := tree.Text(state.Values, "api_key")
	if _, held := c.Emulator.Object("fme_api_key", "acme", "web", key); !held || state.ID() != key {
		t.Fatalf("the state is %v", state.Values)
	}
	c.fail("DELETE", key, emulator.Fault{Status: 403, Body: `{"message": "not ` + key + `"}`})
	_, deleteErr := c.Delete(state)
	c.wantRefusal(deleteErr, "not [secret]")
	_, importErr := c.Import(c.Example.Type, "acme/web/"+key)
	c.wantRefusal(importErr, "<api_key_type>")
	if shown := fmt.Sprint(deleteErr, importErr, c.Messages()); strings.Contains(shown, key) {
		t.Error(shown)
	}
}

func TestFMEKeyImports(t *testing.T) {
	c := newFMECase(t, "api_key")
	key, environment := c.apply(State{}, nil).ID(), c.config["environment_id"].(string)
	c.wantNoChange(must(c.Import(c.Example.Type, "acme/web/"+environment+"/server_side/Backend/"+key)), c.config)
	c.fail("GET", key, emulator.Fault{Body: `{"name": "Backend", "type": "server_side", "environments": [{"id": "` + environment + `"}]}`})
	c.wantNoChange(must(c.Import(c.Example.Type, "acme/web/"+key)), c.config)
}

func TestFMEEnvironmentClearsApprovalsAndRevokesItsKeys(t *testing.T) {
	c := newFMECase(t, "environment")
	state := c.apply(State{}, nil)
	c.wantHeld("fme_environment", "changePermissions.approvers.id", "release_managers")
	state = c.apply(state, Doc{"change_permissions": nil})
	c.wantHeld("fme_environment", "changePermissions.areApprovalsRequired", "false")
	c.wantHeld("fme_api_key", "apiKeyType", "client_side", "server_side")
	must(c.Delete(must(c.Refresh(state))))
	c.wantHeld("fme_api_key", "apiKeyType")
}

func TestFMESegmentKeysSpanPages(t *testing.T) {
	c := newFMECase(t, "environment_segment_keys")
	var keys []any
	for i := range 250 {
		keys = append(keys, fmt.Sprint("key", i))
	}
	state := must(c.Refresh(c.apply(State{}, Doc{"keys": keys})))
	if got := len(tree.Texts(state.Values, "keys")); got != len(keys) {
		t.Errorf("read %d keys", got)
	}
	must(c.Delete(state))
	c.wantHeld("fme_segment_environment_association", "keys", "[]")
	c.apply(c.apply(State{}, nil), Doc{"keys": []any{}})
	c.wantHeld("fme_segment_environment_association", "keys", "[]")
}

func TestFMESegmentRulesAreFoundOnALaterPage(t *testing.T) {
	c := newFMECase(t, "rule_based_segment_environment_association")
	state := c.apply(State{}, nil)
	for i := range 60 {
		name := fmt.Sprint("earlier", i)
		c.Emulator.Put(emulator.Object{
			Kind: "fme_rule_based_segment_environment_association", Org: "acme", Project: "web",
			Parent: name, ID: c.config["environment_id"].(string), Data: Doc{"name": name},
		})
	}
	c.wantNoChange(must(c.Refresh(state)), c.config)
}

func TestFMESegmentRulesMayBeEmpty(t *testing.T) {
	c := newFMECase(t, "rule_based_segment_environment_association")
	c.config["definition_json"] = "{}"
	c.wantNoChange(must(c.Refresh(c.apply(State{}, nil))), c.config)
}

func TestFMEDefinitionIsComparedByMeaning(t *testing.T) {
	c := newFMECase(t, "feature_flag_definition")
	c.config["definition"] = `{"title": "Launch", "treatments": [{"name": "on", "largeSegments": ["readers"]}],
		"defaultTreatment": "on", "defaultRule": [{"treatment": "on", "size": 100}]}`
	state := c.apply(State{}, nil)
	c.wantHeld("fme_feature_flag_definition", "treatments.largeSegments", "[readers]")
	c.wantHeld("fme_feature_flag_definition", "trafficAllocation", "0")
	for treatment, drifted := range map[string]bool{
		`"largeSegments": ["readers"], "description": "", "addedByHarness": 1`: false,
		`"largeSegments": []`:                         true,
		`"largeSegments": ["readers"], "keys": ["a"]`: true,
	} {
		c.fail("GET", c.config["environment_id"].(string), emulator.Fault{Body: `{"treatments": [{"name": "on", ` + treatment + `}],
			"killed": true, "rules": [], "defaultTreatment": "on", "defaultRule": [{"treatment": "on", "size": 100}]}`})
		if changes := must(c.Plan(must(c.Refresh(state)), c.config)).Changes; len(changes) > 0 != drifted {
			t.Errorf("%s shows %v", treatment, changes)
		}
	}
}

func TestFMEBadDefinitionIsNeverSent(t *testing.T) {
	for name, attribute := range map[string]string{
		"feature_flag_definition": "definition", "rule_based_segment_environment_association": "definition_json",
	} {
		c := newFMECase(t, name)
		before := len(c.Emulator.Requests())
		for text, words := range map[string]string{"[]": "must be a JSON object", "{rules": "not valid JSON"} {
			c.config[attribute] = text
			if warnings := fmt.Sprint(must(c.Validate(c.Example.Type, c.config))); !strings.Contains(warnings, words) {
				t.Errorf("a preview warns %s", warnings)
			}
			_, err := c.try(State{}, nil)
			c.wantRefusal(err, words)
		}
		if sent := c.Emulator.Requests()[before:]; len(sent) > 0 {
			t.Errorf("sent %v", sent)
		}
	}
}

func TestFMEAttributeCanBeCleared(t *testing.T) {
	c := newFMECase(t, "traffic_type_attribute")
	c.apply(c.apply(State{}, Doc{"description": "What they pay for"}), Doc{"suggested_values": nil})
	c.wantHeld("fme_traffic_type_attribute", "description", "")
	c.wantHeld("fme_traffic_type_attribute", "suggestedValues", "[]")
}
