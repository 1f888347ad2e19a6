package lifecycle

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

func TestLookingUpNoEnvironmentNamesItAndItsScope(t *testing.T) {
	f := newParallelFixture(t)
	_, err := f.Lookup("harness_platform_environment", inWeb(Doc{"identifier": "nope"}))
	f.wantError(err, `"nope"`, "acme/web")
}

func TestWhatOnlyTheYAMLSaysMakesNoDiff(t *testing.T) {
	for kind, root := range map[string]string{"service": "service", "environment": "environment", "pipeline": "pipeline"} {
		t.Run(kind, func(t *testing.T) {
			f := newParallelFixture(t)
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
				state = f.wantSettled(f.must(f.Apply(state, config)), config)
				stored := f.stored(kind, "shop").Data
				assert.Equal(t, step.description, tree.Text(stored, "description"))
				assert.Equal(t, step.tag, tree.Text(stored, "tags.url"))
			}
		})
	}
}

func TestAnEnvironmentTakesItsIdentityFromItsYAML(t *testing.T) {
	f := newParallelFixture(t)
	config := inWeb(Doc{"type": "Production", "yaml": "environment: {identifier: live, name: Live}"})
	state := f.wantSettled(f.create("platform_environment", config), config)
	f.wantText(state.ID(), "live")

	config["yaml"] = "environment: {identifier: live, name: Renamed}"
	state = f.wantSettled(f.must(f.Apply(state, config)), config)
	f.wantText(f.stored("environment", "live").Data["name"], "Renamed")

	config["yaml"] = "environment: {identifier: other, name: Renamed}"
	assert.True(t, f.plan(state, config).Replaces, "another identifier does not replace it")
}

func TestAServiceWithNoYAMLKeepsWhatWasDefinedInHarness(t *testing.T) {
	f := newParallelFixture(t)
	config := inWeb(Doc{"identifier": "shop", "name": "Shop", "description": "Sells", "tags": []any{"team:web"}})
	state := f.wantSettled(f.create("platform_service", config), config)
	service := f.stored("service", "shop")
	f.editStored(service, "yaml", tree.Text(service.Data, "yaml")+"  serviceDefinition: {type: Kubernetes}\n")

	config = inWeb(Doc{"identifier": "shop", "name": "Store: 100%"})
	f.wantSettled(f.must(f.Apply(state, config)), config)
	const want = "service:\n  identifier: shop\n  name: 'Store: 100%'\n  orgIdentifier: acme\n  projectIdentifier: web\n" +
		"  serviceDefinition: {type: Kubernetes}\n"
	assert.Equal(t, want, f.stored("service", "shop").Data["yaml"])
}

func TestAnEditOfAStoredFileShowsOnEitherSide(t *testing.T) {
	f := newParallelFixture(t)
	path := filepath.Join(t.TempDir(), "run.sh")
	node := Doc{"identifier": "run", "name": "run.sh", "parent_identifier": "Root"}
	config := inWeb(node, Doc{"file_content_path": path})
	applyShownChange := func(why string, state State) State {
		t.Helper()
		require.NotEmpty(t, f.plan(state, config).Changes, "%s does not show", why)
		return f.wantSettled(f.must(f.Apply(state, config)), config)
	}
	writeFile(t, path, "one")
	state := f.create("platform_file_store_file", config)

	delete(state.Values, "file_hash")
	state = f.wantSettled(state, config)
	writeFile(t, path, "two \xff")
	state = applyShownChange("an edit against state that has no hash", state)
	writeFile(t, path, "two \xfe")
	state = applyShownChange("an edit of a binary file", state)
	f.wantText(f.stored("file_store_node", "run").Data["content"], "dHdvIP4=")

	inline := inWeb(node, Doc{"content": "three"})
	f.wantSettled(f.must(f.Apply(state, inline)), inline)
	applyShownChange("an edit in Harness", f.refresh(state))
}

func TestAClusterMappingMindsOnlyItsOwnClusters(t *testing.T) {
	f := newParallelFixture(t)
	f.ApplyExample(t, "harness_platform_environment")
	mapping := func(ids ...string) Doc {
		var clusters []any
		for _, id := range ids {
			clusters = append(clusters, Doc{"identifier": id, "agent_identifier": "account.agent", "scope": "ACCOUNT"})
		}
		return inWeb(Doc{"identifier": "label", "env_id": "staging", "clusters": clusters})
	}
	other := f.create("platform_environment_clusters_mapping", mapping("other"))
	state := f.wantSettled(f.create("platform_environment_clusters_mapping", mapping("east", "west")), mapping("east", "west"))
	state = f.wantSettled(f.must(f.Apply(state, mapping("account.east"))), mapping("account.east"))
	if all := f.must(f.Import(state.Type, "acme/web/staging")); len(tree.Objects(all.Values, "clusters")) != 2 {
		t.Errorf("the links are %v", all.Values["clusters"])
	}
	f.must(f.Delete(state))
	f.wantSettled(other, mapping("other"))
	if left := f.refresh(state).Values["clusters"]; !tree.IsZero(left) {
		t.Errorf("%v is still linked", left)
	}
}

func TestOneOfSeveralServiceOverridesIsImportedByItsID(t *testing.T) {
	f := newParallelFixture(t)
	state := f.ApplyExample(t, "harness_platform_environment_service_overrides")
	f.create("platform_service", inWeb(Doc{"identifier": "search", "name": "Search"}))
	f.create("platform_environment_service_overrides", inWeb(Doc{"env_id": "staging", "service_id": "search", "yaml": "serviceOverrides: {}"}))
	_, err := f.Import(state.Type, "acme/web/staging")
	f.wantError(err, "search-staging", "storefront-staging")
	f.wantSettled(f.must(f.Import(state.Type, "acme/web/storefront-staging")), f.Example.Config)
}

func TestAnOverrideWarnsThatAnImportLeavesOutItsCluster(t *testing.T) {
	for _, name := range []string{"platform_overrides", "platform_service_overrides_v2"} {
		f := newExample(t, name)
		f.wantWarning(Doc{"import_from_git": true, "cluster_id": "east"}, "`cluster_id` is not sent")
		require.Empty(t, must(f.Validate(f.Example.Type, f.configWith(Doc{"cluster_id": "east"}))))
	}
}
