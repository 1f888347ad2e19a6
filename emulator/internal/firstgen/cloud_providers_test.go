package firstgen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/pulumi/pulumi-harness/emulator"
	"github.com/pulumi/pulumi-harness/emulator/internal/apitest"
	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

func TestCloudProviderIsFoundByNameUntilDeleted(t *testing.T) {
	const (
		route  = "POST /api/graphql?accountId=" + emulator.AccountID
		byName = `{"query":"{ cloudProviderByName(name: \"hosts\") { ... on PhysicalDataCenterCloudProvider { id } } }"}`
		remove = `{"query":"mutation { deleteCloudProvider(input: {cloudProviderId: \"p1\"}) { clientMutationId } }"}`
	)
	api := apitest.New(t)
	api.Header.Set(kit.KeyHeader, emulator.FirstGenAPIKey)
	api.Put(emulator.Object{Kind: "firstgen_cloud_provider", ID: "p1", Data: kit.Doc{
		"path": "Cloud Providers/hosts.yaml", "document": kit.Doc{"type": "PHYSICAL_DATA_CENTER"},
	}})
	api.Do(route, byName).Want(200, "data.cloudProviderByName.id=p1")
	for range 2 {
		assert.NotContains(t, api.Do(route, remove).Want(200).Body, "errors")
	}
	assert.Contains(t, api.Do(route, byName).Want(200).Body, "Provider does not exist")
}
