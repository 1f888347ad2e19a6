package firstgen

var _ = service("helm", "HELM", "A service that Helm itself installs, as a release of a chart.", artifact("DOCKER"))
