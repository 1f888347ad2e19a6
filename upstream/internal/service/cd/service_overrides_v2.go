package cd

var _ = overrides("harness_platform_service_overrides_v2", "/ng/api/serviceOverrides", "/get-with-yaml/{id}", "yamlInternal",
	"Overrides of a service's variables, manifests and files in an environment or an infrastructure, through the service overrides API.")
