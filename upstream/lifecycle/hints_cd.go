package lifecycle

var _ = hint("harness_platform_service", gitStored("yaml", ifAsked(func(config Doc) string {
	return definitionOf("service", config, Doc{"serviceDefinition": Doc{"type": "Kubernetes"}})
})))

var _ = hint("harness_platform_environment", namedInYAML(ifAsked(func(config Doc) string {
	return definitionOf("environment", config, Doc{"type": config["type"], "variables": []any{}})
})))

var _ = hint("harness_platform_infrastructure", namedInYAML(func(config Doc) string {
	return definitionOf("infrastructureDefinition", config, Doc{
		"environmentRef": config["env_id"], "type": config["type"], "deploymentType": config["deployment_type"],
	})
}))

var _ = probe("harness_platform_service_list", Probe{
	Example: "harness_platform_service",
	Inputs:  scopeOfExample,
	Want:    map[string]string{"services.identifier": "storefront", "services.name": "Storefront"},
})

var _ = probe("harness_platform_environment_list", Probe{
	Example: "harness_platform_environment",
	Inputs:  scopeOfExample,
	Want:    map[string]string{"environments.identifier": "staging", "environments.name": "Staging"},
})

// ifAsked leaves a configuration that has no YAML without any.
func ifAsked(definition func(config Doc) string) func(config Doc) string {
	return func(config Doc) string {
		if config["yaml"] == nil {
			return ""
		}
		return definition(config)
	}
}

// namedInYAML is gitStored for environments and infrastructures, whose name is optional only where the YAML has one.
func namedInYAML(definition func(config Doc) string) Hints {
	h := gitStored("yaml", definition)
	h.Keep, h.Values["load_from_cache"] = []string{"name"}, []any{"false"}
	return h
}
