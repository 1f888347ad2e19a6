package lifecycle

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestLookingUpNoEnvironmentNamesItAndItsScope(t *testing.T) {
	d := newDelivery(t)
	_, err := d.Lookup("harness_platform_environment", inWeb(Doc{"identifier": "nope"}))
	d.mentions(err, `"nope"`, "acme/web")
}

func TestWhatOnlyTheYAMLSaysMakesNoDiff(t *testing.T) {
	for kind, root := range map[string]string{"service": "service", "environment": "environment", "pipeline": "pipeline"} {
		t.Run(kind, func(t *testing.T) {
			d := newDelivery(t)
			config := inWeb(Doc{"identifier": "shop", "name": "Shop"})
			if kind == "environment" {
				config["type"] = "Production"
			}
			state := State{Type: "harness_platform_" + kind}
			for _, step := range []struct{ yaml, description, tag string }{
				{`description: One, tags: {url: "https://x:1", bare: ""}`, "One", "https://x:1"},
				{`description: Two, tags: {url: other}`, "Two", "other"},
				{``, "", ""},
			} {
				config["yaml"] = root + ": {identifier: shop, name: Shop, " + step.yaml + "}"
				state = d.settled(d.got(d.Apply(state, config)), config)
				held := d.stored(kind, "shop")
				if tree.Text(held, "description") != step.description || tree.Text(held, "tags.url") != step.tag {
					t.Errorf("the server holds %v", held)
				}
			}
		})
	}
}

func TestAnEnvironmentTakesItsIdentityFromItsYAML(t *testing.T) {
	d := newDelivery(t)
	config := inWeb(Doc{"type": "Production", "yaml": "environment: {identifier: live, name: Live}"})
	state := d.settled(d.create("environment", config), config)
	d.mentions(state.ID(), "live")

	config["yaml"] = "environment: {identifier: live, name: Renamed}"
	state = d.settled(d.got(d.Apply(state, config)), config)
	d.mentions(d.stored("environment", "live")["name"], "Renamed")

	config["yaml"] = "environment: {identifier: other, name: Renamed}"
	if !d.plan(state, config).Replaces {
		t.Error("another identifier does not replace it")
	}
}

func TestAServiceWithNoYAMLKeepsWhatWasDefinedInHarness(t *testing.T) {
	d := newDelivery(t)
	config := inWeb(Doc{"identifier": "shop", "name": "Shop", "description": "Sells", "tags": []any{"team:web"}})
	state := d.settled(d.create("service", config), config)
	held := d.stored("service", "shop")
	held["yaml"] = tree.Text(held, "yaml") + "  serviceDefinition: {type: Kubernetes}\n"
	d.Emulator.Put(emulator.Object{Kind: "service", Org: "acme", Project: "web", ID: "shop", Data: held})

	config = inWeb(Doc{"identifier": "shop", "name": "Store: 100%"})
	d.settled(d.got(d.Apply(state, config)), config)
	const want = "service:\n  identifier: shop\n  name: 'Store: 100%'\n  orgIdentifier: acme\n  projectIdentifier: web\n" +
		"  serviceDefinition: {type: Kubernetes}\n"
	if got := d.stored("service", "shop")["yaml"]; got != want {
		t.Errorf("the server holds %q", got)
	}
}

func TestAnEditOfAStoredFileShowsOnEitherSide(t *testing.T) {
	d := newDelivery(t)
	path := filepath.Join(t.TempDir(), "run.sh")
	write := func(content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	node := Doc{"identifier": "run", "name": "run.sh", "parent_identifier": "Root"}
	config := inWeb(node, Doc{"file_content_path": path})
	mend := func(why string, state State) State {
		t.Helper()
		if len(d.plan(state, config).Changes) == 0 {
			t.Fatalf("%s does not show", why)
		}
		return d.settled(d.got(d.Apply(state, config)), config)
	}
	write("one")
	state := d.create("file_store_file", config)

	delete(state.Values, "file_hash")
	state = d.settled(state, config)
	write("two \xff")
	state = mend("an edit against state that has no hash", state)
	write("two \xfe")
	state = mend("an edit of a binary file", state)
	d.mentions(d.stored("file_store_node", "run")["content"], "dHdvIP4=")

	inline := inWeb(node, Doc{"content": "three"})
	d.settled(d.got(d.Apply(state, inline)), inline)
	mend("an edit in Harness", d.got(d.Refresh(state)))
}

func TestAClusterMappingMindsOnlyItsOwnClusters(t *testing.T) {
	d := newDelivery(t)
	d.ApplyExample(t, "harness_platform_environment")
	mapping := func(ids ...string) Doc {
		var clusters []any
		for _, id := range ids {
			clusters = append(clusters, Doc{"identifier": id, "agent_identifier": "account.agent", "scope": "ACCOUNT"})
		}
		return inWeb(Doc{"identifier": "label", "env_id": "staging", "clusters": clusters})
	}
	other := d.create("environment_clusters_mapping", mapping("other"))
	state := d.settled(d.create("environment_clusters_mapping", mapping("east", "west")), mapping("east", "west"))
	state = d.settled(d.got(d.Apply(state, mapping("account.east"))), mapping("account.east"))
	if all := d.got(d.Import(state.Type, "acme/web/staging")); len(tree.Objects(all.Values, "clusters")) != 2 {
		t.Errorf("the links are %v", all.Values["clusters"])
	}
	d.got(d.Delete(state))
	d.settled(other, mapping("other"))
	if left := d.got(d.Refresh(state)).Values["clusters"]; !tree.IsZero(left) {
		t.Errorf("%v is still linked", left)
	}
}

func TestOneOfSeveralServiceOverridesIsImportedByItsID(t *testing.T) {
	d := newDelivery(t)
	state := d.ApplyExample(t, "harness_platform_environment_service_overrides")
	d.create("service", inWeb(Doc{"identifier": "search", "name": "Search"}))
	d.create("environment_service_overrides", inWeb(Doc{"env_id": "staging", "service_id": "search", "yaml": "serviceOverrides: {}"}))
	_, err := d.Import(state.Type, "acme/web/staging")
	d.mentions(err, "search-staging", "storefront-staging")
	d.settled(d.got(d.Import(state.Type, "acme/web/storefront-staging")), d.Example.Config)
}
