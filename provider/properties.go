package provider

import (
	"slices"

	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
)

// properties lists where an entity's properties differ from what the bridge would derive. Programs and state written
// for pulumi-harness depend on each. A path is attribute names joined by dots.
type properties struct {
	names       map[string]string
	csharpNames map[string]string // C# forbids a member named like its class
	lists       []string          // blocks of at most one item that stay lists; "*.NAME" is that block at any depth
	objects     []string          // lists that stay single objects

	nameAt resource.PropertyPath // the input after which Harness names the object, whatever its name input says
}

var resourceProperties = map[string]properties{
	"harness_chaos_probe_template":        {names: map[string]string{"http_probe.method.get": "getMethod"}},
	"harness_fme_api_key":                 {csharpNames: map[string]string{"api_key": "ApiKeyValue"}},
	"harness_fme_feature_flag_definition": {csharpNames: map[string]string{"definition": "DefinitionJson"}},
	"harness_platform_gitops_agent":       {lists: []string{"metadata"}},
	"harness_platform_gitops_app_project": {lists: []string{"project", "project.metadata", "project.spec"}},
	"harness_platform_gitops_applications": {lists: []string{
		"application", "application.metadata", "application.spec", "application.spec.source",
		"application.spec.sources.helm", "application.spec.sync_policy", "application.spec.sync_policy.automated",
		"application.spec.sync_policy.retry", "application.spec.sync_policy.retry.backoff",
	}, nameAt: resource.PropertyPath{"applications", 0, "metadatas", 0, "name"}},
	"harness_platform_gitops_applicationset": {lists: []string{"*.source"}},
	"harness_platform_gitops_cluster": {lists: []string{
		"request", "request.cluster", "request.cluster.config", "request.cluster.config.exec_provider_config",
		"request.cluster.config.tls_client_config", "request.cluster.refresh_requested_at",
	}},
	"harness_platform_gitops_repo_cert":  {lists: []string{"request", "request.certificates.metadata"}},
	"harness_platform_gitops_repo_cred":  {lists: []string{"creds"}},
	"harness_platform_gitops_repository": {lists: []string{"repo"}},
	"harness_platform_har_registry":      {lists: []string{"config", "config.auth"}},
	"harness_platform_infra_module":      {names: map[string]string{"id": "platformInfraModuleId"}},
}

var functionProperties = map[string]properties{
	"harness_chaos_probe_template": {lists: []string{
		"cmd_probe", "cmd_probe.comparator", "http_probe", "http_probe.method", "http_probe.method.get",
		"http_probe.method.post", "k8s_probe", "run_properties",
	}},
	"harness_platform_db_schema":           {objects: []string{"changelog_script"}},
	"harness_platform_gitops_applications": {lists: []string{"application.metadata", "application.spec.source.helm"}},
	"harness_platform_gitops_cluster": {lists: []string{
		"request.cluster", "request.cluster.config", "request.cluster.config.tls_client_config",
		"request.cluster.refresh_requested_at",
	}},
	"harness_platform_har_registry":     {lists: []string{"config", "config.auth"}},
	"harness_platform_workspace_output": {names: map[string]string{"outputs": "outputValues"}},
}

// fields returns the bridge's overrides for the attributes of the block whose path, with a final dot, is prefix.
func (p properties) fields(attributes shim.SchemaMap, prefix string) map[string]*tfbridge.SchemaInfo {
	fields := map[string]*tfbridge.SchemaInfo{}
	if len(p.names)+len(p.csharpNames)+len(p.lists)+len(p.objects) == 0 {
		return fields
	}
	for name, attribute := range attributes.Range {
		path := prefix + name
		field := &tfbridge.SchemaInfo{Name: p.names[path], CSharpName: p.csharpNames[path]}
		if block, isBlock := attribute.Elem().(shim.Resource); isBlock {
			if slices.Contains(p.lists, path) || slices.Contains(p.lists, "*."+name) {
				field.MaxItemsOne = tfbridge.False()
			} else if slices.Contains(p.objects, path) {
				field.MaxItemsOne = tfbridge.True()
			}
			if inner := p.fields(block.Schema(), path+"."); len(inner) > 0 {
				field.Elem = &tfbridge.SchemaInfo{Fields: inner}
			}
		}
		if field.Name != "" || field.CSharpName != "" || field.MaxItemsOne != nil || field.Elem != nil {
			fields[name] = field
		}
	}
	return fields
}
