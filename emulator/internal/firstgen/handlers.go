package firstgen

import (
	"fmt"
	"slices"

	"github.com/pulumi/pulumi-harness/emulator/internal/kit"
)

// switches lists, by a file's type, the booleans that its YamlHandler always writes.
var switches = map[string][]string{
	"AWS":                {"assumeCrossAccountRole", "useEc2IamCredentials", "useIRSA"},
	"GCP":                {"skipValidation", "useDelegateSelectors"},
	"KUBERNETES_CLUSTER": {"skipValidation", "useKubernetesDelegate"},
	"PCF":                {"skipValidation"},
}

// targetTypes are the subtypes of CloudProviderInfrastructureYaml.
var targetTypes = []string{
	"AWS_AMI", "AWS_AWS_CODEDEPLOY", "AWS_AWS_LAMBDA", "AWS_ECS", "AWS_SSH", "AZURE_INFRA", "AZURE_KUBERNETES", "AZURE_VMSS", "AZURE_WEBAPP",
	"CUSTOM", "DIRECT_KUBERNETES", "GCP_KUBERNETES", "PCF_PCF", "PHYSICAL_DATA_CENTER_SSH", "PHYSICAL_DATA_CENTER_WINRM", "RANCHER_KUBERNETES",
}

// applyHandler makes of a document what Harness stores in place of the old one, if any.
func applyHandler(doc, old kit.Doc) error {
	for _, name := range switches[kit.Text(doc, "type")] {
		kit.SetDefault(doc, name, false)
	}
	for _, target := range kit.Children(doc, "infrastructure") {
		if !slices.Contains(targetTypes, kit.Text(target, "type")) {
			return fmt.Errorf("%q is no type of infrastructure", kit.Text(target, "type"))
		}
		delete(target, "username") // AzureVMSSInfra.Yaml has userName, and YamlServiceImpl passes over unknown keys
	}
	// ServiceYamlHandler and EnvironmentYamlHandler change only the value of a variable that exists.
	for _, list := range []string{"configVariables", "variableOverrides"} {
		for _, variable := range kit.Children(doc, list) {
			for _, held := range kit.Children(old, list) {
				if variable != nil && kit.Text(held, "name") == kit.Text(variable, "name") &&
					kit.Text(held, "serviceName") == kit.Text(variable, "serviceName") {
					variable["valueType"] = held["valueType"]
				}
			}
		}
	}
	return nil
}
