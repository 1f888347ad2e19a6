package provider

import shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim"

// The bridge lists the resources as it starts, and its shim builds the schema of each one listed.
// deferringProvider lists empty stand-ins instead, which the mapping fills before a resource's first operation.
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
