package switchtest_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pulumi/pulumi-harness/provider/block"
	"github.com/pulumi/pulumi-harness/provider/server"
	"github.com/pulumi/pulumi-harness/tests/enginetest"
)

// terraformMapping asks as the CLI does for a converter, with no Configure before, and decodes as the converter does.
func terraformMapping(t *testing.T) tfbridge.ProviderInfo {
	service, err := server.New(nil, "")
	require.NoError(t, err)
	offered, err := service.GetMappings(t.Context(), &rpc.GetMappingsRequest{Key: "terraform"})
	require.NoError(t, err)
	require.Equal(t, []string{"harness"}, offered.Providers)
	response, err := service.GetMapping(t.Context(), &rpc.GetMappingRequest{Key: "terraform", Provider: "harness"})
	require.NoError(t, err)
	require.Equal(t, "harness", response.Provider)
	var info tfbridge.MarshallableProviderInfo
	require.NoError(t, json.Unmarshal(response.Data, &info))
	return *info.Unmarshal()
}

// A converted program is right only if the mapping gives each attribute the name and the shape that the SDKs have.
func TestTerraformMappingAgreesWithTheSchema(t *testing.T) {
	t.Parallel()
	text, err := os.ReadFile(enginetest.Path("provider/cmd/pulumi-resource-harness/schema.json"))
	require.NoError(t, err)
	var spec schema.PackageSpec
	require.NoError(t, json.Unmarshal(text, &spec))

	var compare func(path string, mapped block.Block, properties map[string]schema.PropertySpec)
	compare = func(path string, mapped block.Block, properties map[string]schema.PropertySpec) {
		for _, attribute := range mapped.Attributes() {
			path := path + "." + attribute.Key
			property, found := properties[attribute.Name]
			if attribute.Name == "id" || !assert.True(t, found, "%s: the schema has no %s", path, attribute.Name) {
				continue
			}
			item := &property.TypeSpec
			if item.Items != nil {
				item = item.Items
			}
			isList := attribute.Type() == shim.TypeList || attribute.Type() == shim.TypeSet
			assert.Equal(t, property.Items != nil, isList && !attribute.Single, "%s is a list", path)
			compare(path, attribute.Nested, spec.Types[strings.TrimPrefix(item.Ref, "#/types/")].Properties)
		}
	}
	mapping := terraformMapping(t)
	require.Len(t, mapping.Resources, len(spec.Resources), "run `make generate`")
	for name, resource := range mapping.Resources {
		compare(name, block.OfResource(mapping, name), spec.Resources[string(resource.Tok)].Properties)
	}
	require.NotEmpty(t, mapping.DataSources)
	for name, function := range mapping.DataSources {
		result := spec.Functions[string(function.Tok)].ReturnType
		require.NotNil(t, result, name)
		compare("data."+name, block.OfDataSource(mapping, name), result.ObjectTypeSpec.Properties)
	}

	assert.True(t, mapping.Resources["harness_platform_project"].Fields["name"].Default.AutoNamed)
}
