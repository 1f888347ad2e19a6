package ng

import (
	"slices"
	"strings"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// specRules check and complete the spec of a type of connector, as its ConnectorDTO and its two mappers do.
var specRules = map[string]func(spec kit.Doc) error{
	"AppDynamics":    endInSlash("controllerUrl"),
	"Dynatrace":      endInSlash("url"),
	"ElasticSearch":  endInSlash("url"),
	"Splunk":         endInSlash("splunkUrl"),
	"Artifactory":    trim("artifactoryServerUrl"),
	"DockerRegistry": trim("dockerRegistryUrl"),
	"Nexus":          trim("nexusServerUrl"),
	"Jira":           mirrorLogin,
	"ServiceNow":     mirrorLogin,
	"Vault":          completeVault,
	"Azure":          func(spec kit.Doc) error { return kit.Require(spec, "azureEnvironmentType") },
	"AzureKeyVault": func(spec kit.Doc) error {
		// The constructor takes the flag by its field's name, and the getter gives it without "is".
		kit.SetDefault(spec, "default", spec["isDefault"] == true)
		delete(spec, "isDefault")
		return nil
	},
	"CustomHealth": func(spec kit.Doc) error {
		if path, found := strings.CutPrefix(kit.Text(spec, "validationPath"), "/"); found {
			spec["validationPath"] = path
		}
		return endInSlash("baseURL")(spec)
	},
	"Jenkins": func(spec kit.Doc) error {
		if err := kit.Require(spec, "auth.type"); err != nil { // JenkinsDTOToEntity fails without it
			return err
		}
		return trim("jenkinsUrl")(spec)
	},
	"Prometheus": func(spec kit.Doc) error {
		if kit.Require(spec, "username", "passwordRef") != nil { // PrometheusEntityToDTO gives both or neither
			delete(spec, "username")
			delete(spec, "passwordRef")
		}
		return endInSlash("url")(spec)
	},
}

// onDelegateUnlessTold lists the types for which ConnectorMapper fills in executeOnDelegate.
var onDelegateUnlessTold = []string{
	"Artifactory", "Aws", "Azure", "AzureArtifacts", "AzureRepo", "Bitbucket", "DockerRegistry", "Gcp", "Git", "Github", "Gitlab",
	"Spot", "Tas", "TerraformCloud",
}

func completeSpec(connectorType string, spec kit.Doc) error {
	if spec == nil {
		return kit.Invalid("spec must be an object")
	}
	if slices.Contains(onDelegateUnlessTold, connectorType) {
		kit.SetDefault(spec, "executeOnDelegate", true)
	}
	if rule := specRules[connectorType]; rule != nil {
		return rule(spec)
	}
	return nil
}

func endInSlash(field string) func(kit.Doc) error {
	return respell(field, func(url string) string { return strings.TrimSuffix(url, "/") + "/" })
}

func trim(field string) func(kit.Doc) error { return respell(field, strings.TrimSpace) }

func respell(field string, spell func(string) string) func(kit.Doc) error {
	return func(spec kit.Doc) error {
		if text := kit.Text(spec, field); text != "" {
			spec[field] = spell(text)
		}
		return nil
	}
}

// mirrorLogin overwrites the fields that held a login before there was auth.
func mirrorLogin(spec kit.Doc) error {
	if kit.Text(spec, "auth.type") == "UsernamePassword" {
		for _, field := range []string{"username", "usernameRef", "passwordRef"} {
			spec[field] = kit.Lookup(spec, "auth.spec."+field)
		}
	}
	return nil
}
