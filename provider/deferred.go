package provider

import shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"

// Deferring returns Info.P for a bridge that must start quickly. The bridge lists the resources as it starts, and its shim
// builds the schema of each one listed. This provider lists empty stand-ins instead, each of which Entity fills.
func (m *Mapping) Deferring() shim.ProviderWithRawStateSupport {
	return deferringProvider{m.Info.P.(shim.ProviderWithRawStateSupport), m.deferred}
}

type deferringProvider struct {
	shim.ProviderWithRawStateSupport
	deferred map[string]*deferredResource
}

type deferredResource struct{ shim.Resource }

func (p deferringProvider) ResourcesMap() shim.ResourceMap {
	return deferringMap{p.ProviderWithRawStateSupport.ResourcesMap(), p.deferred}
}

type deferringMap struct {
	shim.ResourceMap
	deferred map[string]*deferredResource
}

func (m deferringMap) Range(each func(string, shim.Resource) bool) {
	for name, resource := range m.deferred {
		if !each(name, resource) {
			return
		}
	}
}
