package shapes_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
	"github.com/pulumi/pulumi-harness/emulator/internal/shapes"
)

func TestEveryListedRouteIsServedAndChecked(t *testing.T) {
	assert.NotEmpty(t, shapes.Routes())
	for _, pattern := range shapes.Routes() {
		api := apitest.New(t)
		route := strings.NewReplacer("[scope]", "/orgs/default", "{}", emulator.AccountID, "{$}", "").Replace(pattern)
		api.Do(route, `{"misspelt": 1}`)
		assert.Equal(t, []string{route + ": misspelt"}, api.UnknownFields())
	}
}

func TestAnUnknownKeyIsDroppedAndLogged(t *testing.T) {
	var log strings.Builder
	api := apitest.NewWith(t, emulator.Options{Log: &log})
	// Only a connector of another type has dockerRegistryUrl.
	api.Do("POST /ng/api/connectors", `{"connector": {"identifier": "hosts", "name": "Hosts", "tags": {"any": "key"}, "type": "Pdc", "spec": {
		"dockerRegistryUrl": "u", "hosts": [{"hostname": "a", "port": 1}, {"hostname": "b", "port": 2}]}}}`).Want(200)

	assert.Equal(t, []string{
		"POST /ng/api/connectors: connector.spec.dockerRegistryUrl", "POST /ng/api/connectors: connector.spec.hosts.port",
	}, api.UnknownFields())
	assert.Contains(t, log.String(), "connector.spec.hosts.port")
	stored, _ := api.Object("connector", "", "", "hosts")
	assert.Equal(t, "key", kit.Text(stored.Data, "tags.any"))
	assert.NotContains(t, stored.Data["spec"], "dockerRegistryUrl")
	assert.Equal(t, "b", kit.Children(stored.Data, "spec.hosts")[1]["hostname"])
	assert.NotContains(t, kit.Children(stored.Data, "spec.hosts")[1], "port")
}

func TestAUnionCaseMayHaveSpacesInItsName(t *testing.T) {
	api := apitest.New(t)
	api.Do("POST /ng/api/connectors", `{"connector": {"type": "Jenkins", "spec": {
		"auth": {"type": "Bearer Token(HTTP Header)", "spec": {"tokenRef": "a", "passwordRef": "b"}}}}}`)
	assert.Equal(t, []string{"POST /ng/api/connectors: connector.spec.auth.spec.passwordRef"}, api.UnknownFields())
}

func TestAKeyFromPutOrTheDataFileIsKnown(t *testing.T) {
	options := emulator.Options{DataFile: filepath.Join(t.TempDir(), "data.json")}
	first := apitest.NewWith(t, options)
	first.Put(emulator.Object{Kind: "organization", ID: "acme", Data: kit.Doc{"identifier": "acme", "name": "Acme", "newer": "kept"}})
	for _, api := range []*apitest.API{first, apitest.NewWith(t, options)} {
		api.Do("PUT /ng/api/organizations/acme", `{"organization": {"name": "Acme", "newer": "kept", "other": "lost"}}`).
			Want(200, "data.organization.newer=kept", "data.organization.other=")
		assert.Equal(t, []string{"PUT /ng/api/organizations/acme: organization.other"}, api.UnknownFields())
	}
}
