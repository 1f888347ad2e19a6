package server

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/upstream"
	"github.com/pulumi/pulumi-harness/upstream/lifecycle"
)

var someAccount = upstream.Settings{Endpoint: "https://harness.example.com/gateway", AccountID: "acme"}

func (p *testPlugin) identitiesOf(id string, properties ...resource.PropertyMap) []upstream.Identity {
	return p.entity.identities(someAccount, id, p.plain(properties[0]), p.plain(properties[len(properties)-1]))
}

func TestEachObjectHasOneIdentity(t *testing.T) {
	for _, r := range upstream.Resources() {
		t.Run(strings.TrimPrefix(r.Name, "harness_"), func(t *testing.T) {
			t.Parallel()
			stack := lifecycle.NewStack(t, emulator.Options{})
			config := stack.Prepare(t, r.Name)
			p := startPlugin(t, stack, r.Name)
			created, err := p.up(testState{}, p.spell(config))
			require.NoError(t, err)
			want := p.identitiesOf(created.id, created.outputs, created.inputs)
			require.NotEmpty(t, want)
			require.NotEmpty(t, want[0].Key)
			for _, path := range r.Identifying() {
				_, exists := p.entity.Spell(strings.Split(path, "."))
				require.True(t, exists, "its address names %s", path)
			}

			refreshed, err := p.refresh(created)
			require.NoError(t, err)
			require.Equal(t, want, p.identitiesOf(refreshed.id, refreshed.outputs, refreshed.inputs), "after a refresh")

			// Where Harness allows twins, a program that has yet to make its object means no object that is there.
			if planned := p.identitiesOf("", created.inputs); planned[0].Key+planned[0].Twin != "" {
				require.True(t, overlap(want, planned), "before the create")
			} else {
				require.NotEmpty(t, r.ServerID)
			}

			if r.Import == "" {
				return
			}
			attributes := attributeValues(p.entity.Block, p.plain(created.outputs))
			importID, err := r.ImportID(emulator.AccountID, created.id, attributes)
			require.NoError(t, err)
			imported, err := p.importObject(importID)
			require.NoError(t, err)
			got := p.identitiesOf(imported.id, imported.outputs, imported.inputs)
			if r.Address.Members != "" && got == nil {
				return // it reads no members, so its delete removes none
			}
			require.Len(t, got, len(want))
			for i := range want {
				require.Equal(t, want[i].Key, got[i].Key, "after an import")
			}
		})
	}
}

// Whatever an import needs to find an object also tells it from others.
func TestDifferentObjectsHaveDifferentIdentities(t *testing.T) {
	kinds := map[string]bool{}
	for _, r := range upstream.Resources() {
		kinds[r.Kind()] = true
	}
	owners := map[string]string{}
	for _, r := range upstream.Resources() {
		for parent := range r.Address.Parents {
			assert.True(t, kinds[parent], "%s has the parent %s", r.Name, parent)
		}
		paths := slices.Concat(r.Identifying(), importPaths(r))
		identity := func(settings upstream.Settings, id, changed string) upstream.Identity {
			attributes := values{}
			for _, path := range paths {
				text := "a/b/c"
				if path == changed {
					text = "a/b/d"
				}
				put(attributes, path, text)
			}
			return r.Identities(settings, id, attributes)[0]
		}
		first := identity(someAccount, "id", "")
		if owner, taken := owners[first.Key]; taken {
			assert.Equal(t, owner, r.Kind())
		}
		owners[first.Key] = r.Kind()
		assert.False(t, first.Is(identity(upstream.Settings{Endpoint: someAccount.Endpoint, AccountID: "other"}, "id", "")), r.Name)
		assert.False(t, first.Is(identity(upstream.Settings{Endpoint: "https://other.example.com", AccountID: "acme"}, "id", "")), r.Name)
		if r.ServerID != "" && r.Address.Key == "" {
			assert.NotEqual(t, first.Key, identity(someAccount, "other", "").Key, r.Name)
			continue
		}
		for _, path := range importPaths(r) {
			// A pipeline is one object on all its branches, and a file's path holds its application.
			if path != "git_details.branch_name" && r.Name+" "+path != "harness_yaml_config app_id" {
				other := identity(someAccount, "id", path)
				assert.NotEqual(t, first.Key+first.Twin, other.Key+other.Twin, "%s with another %s", r.Name, path)
			}
		}
	}
}

func TestSpellingsOfOneObject(t *testing.T) {
	type object struct {
		resource, endpoint, id string
		attributes             values
	}
	of := func(o object) upstream.Identity {
		r := upstream.Find("harness_" + o.resource)
		if r == nil {
			r = upstream.Undeclared(o.resource)
		}
		return r.Identities(upstream.Settings{Endpoint: o.endpoint, AccountID: "acme"}, o.id, o.attributes)[0]
	}
	named := values{"identifier": "x"}
	inWeb := func(more values) values {
		all := values{"org_id": "acme", "project_id": "web", "identifier": "x"}
		maps.Copy(all, more)
		return all
	}
	is := func(a, b object) bool { return of(a).Is(of(b)) }
	holds := func(a, b object) bool { return of(a).Holds(of(b)) }
	plain := func(name string, attributes values) object {
		return object{resource: "platform_" + name, attributes: attributes}
	}
	at := func(endpoint string) object { return object{"platform_organization", endpoint, "x", named} }

	assert.True(t, is(at("https://Harness.example.com:443/gateway/"), at("https://harness.example.com")))
	assert.True(t, is(at("https://app.harness.io/gateway"), at("https://acme.harness.io")))
	assert.False(t, is(at("http://127.0.0.1:1"), at("http://127.0.0.1:2")))
	for _, pair := range [][2]string{
		{"connector_github", "connector_vault"}, {"secret_text", "secret_file"}, {"overrides", "service_overrides_v2"},
		{"central_notification_rule", "pipeline_central_notification_rule"}, {"file_store_file", "file_store_folder"},
	} {
		assert.True(t, is(plain(pair[0], named), plain(pair[1], named)), pair)
	}
	assert.False(t, is(plain("secret_text", named), plain("connector_vault", named)))
	assert.True(t, is(plain("user", values{"email": "Ann@example.com"}), plain("user", values{"email": "ann@example.com"})))
	assert.True(t, is(plain("default_images", values{"kind": "ci", "field": "f"}),
		plain("default_images", values{"kind": "ci", "field": "f", "infra_type": "K8"})))
	assert.True(t, is(plain("infrastructure", values{"identifier": "x", "org_id": "acme", "env_id": "org.e"}),
		plain("infrastructure", values{"identifier": "x", "org_id": "acme", "env_id": "e"})))
	assert.True(t, is(object{"chaos_infrastructure", "", "x", inWeb(values{"environment_id": "e"})},
		object{"chaos_infrastructure_v2", "", "x", inWeb(values{"environment_id": "e", "infra_id": "x"})}))
	assert.True(t, is(object{"cloudprovider_aws", "", "gone", values{"name": "x"}}, object{"cloudprovider_gcp", "", "new", values{"name": "x"}}))
	assert.False(t, is(object{"cloudprovider_aws", "", "1", values{"name": "x"}}, object{"cloudprovider_aws", "", "2", values{"name": "y"}}))
	grant := values{"role_identifier": "r", "resource_group_identifier": "g", "principal": []any{values{"type": "USER", "identifier": "u"}}}
	assert.True(t, is(object{"platform_role_assignments", "", "1", grant}, object{"platform_role_assignments", "", "", grant}))
	assert.False(t, is(object{"platform_role_assignments", "", "1", grant}, object{"platform_role_assignments", "", "2", grant}))
	assert.True(t, is(object{"patched", "", "x", inWeb(nil)}, object{"patched", "", "", inWeb(nil)}))
	assert.False(t, is(object{"patched", "", "x", inWeb(nil)}, object{"patched", "", "x", named}))

	repository := plain("gitops_repository", inWeb(values{"agent_id": "account.x"}))
	assert.True(t, holds(plain("gitops_agent", named), repository))
	assert.False(t, holds(plain("gitops_agent", inWeb(nil)), repository))
	assert.True(t, holds(plain("organization", values{"identifier": "acme"}), repository))
	assert.True(t, holds(plain("project", values{"org_id": "acme", "identifier": "web"}),
		plain("har_registry", values{"identifier": "x", "parent_ref": "account/acme/web"})))
	assert.False(t, holds(plain("project", values{"org_id": "other", "identifier": "web"}), repository))
	assert.True(t, holds(plain("apikey", inWeb(values{"parent_id": "bot", "apikey_type": "SERVICE_ACCOUNT"})),
		plain("token", inWeb(values{"parent_id": "bot", "apikey_type": "SERVICE_ACCOUNT", "apikey_id": "x"}))))
}

// A `get` that gives a state must not pass for a refresh, which claims nothing for the program.
func TestAnObjectThatIsLookedUpWithAStateIsKept(t *testing.T) {
	m := makeExample(t, "platform_project", nil)
	p, given := startPlugin(t, m.Stack, m.name), resource.PropertyMap{"orgId": m.inputs["orgId"]}
	p.must(p.refresh(testState{m.state.id, given, given}))
	_, err := p.Delete(t.Context(), &rpc.DeleteRequest{Urn: p.urn, Id: m.state.id, Properties: p.send(m.state.outputs)})
	require.NoError(t, err)
	require.NotEmpty(t, p.must(p.refresh(m.state)).id, "the project was deleted")
}

// importPaths lists the attributes of a resource's fullest import ID.
func importPaths(r *upstream.Resource) (paths []string) {
	for _, part := range strings.Split(strings.ReplaceAll(r.Import, "...", ""), "{")[1:] {
		if path, _, _ := strings.Cut(part, "}"); path != "id" && path != "account" {
			paths = append(paths, path)
		}
	}
	return paths
}

// put stores a text at a dotted path of blocks.
func put(attributes values, path, text string) {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		attributes[name] = text
		return
	}
	if attributes[name] == nil {
		attributes[name] = []any{values{}}
	}
	put(attributes[name].([]any)[0].(values), rest, text)
}
