// Package provider maps the Terraform provider in upstream/ to Pulumi, and serves it as a plugin.
package provider

import (
	"sync"

	"github.com/hashicorp/go-cty/cty"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	shimv2 "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
	"github.com/pulumi/pulumi/sdk/v3/go/common/util/contract"

	"github.com/pulumi/pulumi-harness/patches"
	"github.com/pulumi/pulumi-harness/provider/official"
	"github.com/pulumi/pulumi-harness/provider/version"
	"github.com/pulumi/pulumi-harness/upstream"
)

// Provider returns the whole mapping, for generation. It builds every schema, which the plugin avoids.
// It panics if a resource or a data source has no token of its own.
func Provider() tfbridge.ProviderInfo {
	m, err := newMapping(TerraformProvider())
	contract.AssertNoErrorf(err, "mapping the Terraform provider")
	m.completeAll()
	return m.info
}

// TerraformProvider returns the provider that is bridged: upstream with the patches, able to run an official binary.
func TerraformProvider() *schema.Provider { return wrappedProvider().Provider }

func wrappedProvider() *official.Wrapper {
	own := upstream.New(upstream.Host{
		Progress: showProgress, Warn: showWarning, ImportCommand: importCommand, DuplicateAdvice: duplicateAdvice,
		Ignored: ignoredInputs, MayHaveWritten: noteMayHaveWritten,
	})
	wrapped := official.Wrap(own, func(meta any) official.Settings {
		s := upstream.SettingsOf(meta)
		return official.Settings{
			Endpoint: s.Endpoint, AccountID: s.AccountID, PlatformAPIKey: s.PlatformAPIKey, APIKey: s.APIKey, FMEEndpoint: s.FMEEndpoint,
		}
	})
	wrapped.Patch(patches.Embedded())
	return wrapped
}

// A mapping is the bridge's description of the provider. The parts that depend on a schema are filled in on first use.
type mapping struct {
	info     tfbridge.ProviderInfo
	entities map[string]func() *entity    // by Pulumi token
	deferred map[string]*deferredResource // by Terraform name
}

// An entity is a resource or a data source, with the Pulumi names of its attributes.
type entity struct {
	schema shim.SchemaMap
	fields map[string]*tfbridge.SchemaInfo
	nameAt resource.PropertyPath
	// declared is nil for a data source, and for a resource that only an official release has.
	declared declaration
	// addressed says which objects a resource stands for. It is nil for a data source.
	addressed *upstream.Resource
}

// A declaration is what upstream knows of a resource beyond its schema.
type declaration interface {
	Check(config cty.Value) []error
	DefaultName(attributes map[string]any) (string, bool)
	Identity() []string
	PathsWith(trait upstream.Trait) []string
	CheckReplacement(config, state map[string]any) error
}

// newMapping gives every resource and data source its token. It builds no schema.
func newMapping(tf *schema.Provider) (*mapping, error) {
	m := &mapping{info: packageInfo(tf), entities: map[string]func() *entity{}, deferred: map[string]*deferredResource{}}
	resources, err := assignTokens(tf.ResourcesMap, resourceToken)
	if err != nil {
		return nil, err
	}
	functions, err := assignTokens(tf.DataSourcesMap, functionToken)
	if err != nil {
		return nil, err
	}
	for token, name := range resources {
		info := &tfbridge.ResourceInfo{Tok: tokens.Type(token)}
		m.info.Resources[name], m.deferred[name] = info, &deferredResource{}
		m.entities[token] = sync.OnceValue(func() *entity {
			m.deferred[name].Resource = m.info.P.ResourcesMap().Get(name)
			e := newEntity(tf.ResourcesMap[name], resourceProperties[name])
			if declared := upstream.Find(name); declared != nil {
				e.declared, e.addressed = declared, declared
			} else {
				e.addressed = upstream.Undeclared(name)
			}
			fillOmittedName(e)
			info.Fields = e.fields
			return e
		})
	}
	for token, name := range functions {
		info := &tfbridge.DataSourceInfo{Tok: tokens.ModuleMember(token)}
		m.info.DataSources[name] = info
		m.entities[token] = sync.OnceValue(func() *entity {
			e := newEntity(tf.DataSourcesMap[name], functionProperties[name])
			info.Fields = e.fields
			return e
		})
	}
	return m, nil
}

// packageInfo gives no setting a default from the environment: the SDKs would copy it into state. The plugin reads it.
func packageInfo(tf *schema.Provider) tfbridge.ProviderInfo {
	return tfbridge.ProviderInfo{
		P:                 shimv2.NewProvider(tf),
		Name:              version.Name,
		Version:           version.Version,
		TFProviderVersion: version.Version,
		PluginDownloadURL: version.PluginDownloadURL,
		Resources:         map[string]*tfbridge.ResourceInfo{},
		DataSources:       map[string]*tfbridge.DataSourceInfo{},
	}
}

func newEntity(tf *schema.Resource, exceptions properties) *entity {
	attributes := shimv2.NewResource(tf).Schema()
	return &entity{schema: attributes, fields: exceptions.fields(attributes, ""), nameAt: exceptions.nameAt}
}

// entity completes the mapping of one token, as the bridge needs before it uses it. An unknown token gives nil.
func (m *mapping) entity(token string) *entity {
	if complete, known := m.entities[token]; known {
		return complete()
	}
	return nil
}

func (m *mapping) completeAll() {
	for _, complete := range m.entities {
		complete()
	}
}

// property returns the Pulumi name of a top-level attribute.
func (e *entity) property(attribute string) string {
	return tfbridge.TerraformToPulumiNameV2(attribute, e.schema, e.fields)
}

// pathsWith lists the dotted paths of the attributes to which upstream gives a trait.
func (e *entity) pathsWith(trait upstream.Trait) []string {
	if e == nil || e.declared == nil {
		return nil
	}
	return e.declared.PathsWith(trait)
}
