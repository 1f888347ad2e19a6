package firstgen

import (
	"context"
	"slices"
	"strings"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

var _ = register(Resource{
	Name: "harness_infrastructure_definition",
	Doc:  "An infrastructure definition: the cluster, group or hosts to which services deploy in an environment.",
	Fields: func() Fields {
		return Fields{
			fileHeader("INFRA_DEFINITION"),
			appID(),
			String("env_id", "ID of the environment that holds it.").Required().Replace().Local(),
			Enum("cloud_provider_type", "The kind of cloud provider that it uses.",
				"AWS", "AZURE", "CUSTOM", "GCP", "PHYSICAL_DATA_CENTER", "KUBERNETES_CLUSTER", "PCF", "SPOT_INST").Required(),
			Enum("deployment_type", "The kind of service that can deploy to it.", "AMI", "AWS_CODEDEPLOY", "AWS_LAMBDA", "AZURE_VMSS",
				"AZURE_WEBAPP", "CUSTOM", "ECS", "HELM", "KUBERNETES", "PCF", "SSH", "WINRM").Required(),
			String("provisioner_name", "The infrastructure provisioner that makes its target during a deployment.").Wire("provisioner"),
			String("deployment_template_uri", "The deployment template of a `custom` target.").Wire("deploymentTypeTemplateUri"),
			String("scoped_services", "Names of the only services that may deploy to it.").Set(),
			Union(slices.Concat(clusterTargets(), awsTargets(), azureTargets(), otherTargets())...).
				Tagged("infrastructure.type", "infrastructure"),
		}
	},
	API: infrastructureAPI{files{
		path:   applicationsFolder + "{app}/Environments/{env}/Infrastructure Definitions/{name}.yaml",
		keys:   []string{"cloudProviderType", "deploymentType", "infrastructure", "provisioner", "deploymentTypeTemplateUri", "scopedServices"},
		toFile: targetToFile, fromFile: targetFromFile,
	}},
	Import:  "{app_id}/{env_id}/{id}",
	Unique:  []string{"app_id", "env_id", "name"},
	Address: Address{Parents: Parents{"application": "app_id", "environment": "env_id"}},
})

// infrastructureAPI asks for the application first, so that a lack of permission for it is reported as that.
type infrastructureAPI struct{ files }

func (i infrastructureAPI) Read(ctx context.Context, call *Call) (Doc, error) {
	if _, err := applicationName(ctx, call, call.Text("app_id")); err != nil {
		return nil, err
	}
	return i.files.Read(ctx, call)
}

// Harness has one type for EC2 instances, however they are reached. The second tag is ours alone.
const ec2, ec2OverWinRM = "AWS_SSH", "AWS_SSH over WinRM"

const gke = "GCP_KUBERNETES"

// targetToFile adds the switches that values imply, and puts the target in the list that a file has.
func targetToFile(_ context.Context, _ *Call, doc Doc) error {
	target := tree.Object(doc["infrastructure"])
	if target["type"] == ec2 || target["type"] == ec2OverWinRM {
		target["type"] = ec2
		target["useAutoScalingGroup"] = !tree.IsZero(target["autoScalingGroupName"])
		target["setDesiredCapacity"] = !tree.IsZero(target["desiredCapacity"])
	}
	doc["infrastructure"] = []any{target}
	return nil
}

func targetFromFile(_ context.Context, call *Call, doc Doc) error {
	overWinRM := !tree.IsZero(call.Attrs["aws_winrm"]) || tree.IsZero(call.Attrs["aws_ssh"]) && doc["deploymentType"] == "WINRM"
	if target := tree.Object(doc["infrastructure"]); target["type"] == ec2 && overWinRM {
		target["type"] = ec2OverWinRM
	} else if target["type"] == "KUBERNETES_GCP" { // Harness's SDK has this spelling, and so may an emulator's data file
		target["type"] = gke
	}
	return nil
}

func cloudProviderName() *Field {
	return String("cloud_provider_name", "Name of the cloud provider through which it is reached.").Required()
}

func clusterTargets() Fields {
	namespace := func() *Field { return String("namespace", "The namespace to deploy to.").Required() }
	release := func() *Field {
		return String("release_name", "Name under which a service's releases are tracked. It must be unique in the cluster.").Required()
	}
	return Fields{
		Case("DIRECT_KUBERNETES", Block("kubernetes", "A namespace in the cluster of a Kubernetes cloud provider.",
			cloudProviderName(),
			namespace().Same(strings.EqualFold).Matching(`[a-z\d][a-z\d-]`, "a namespace has lower-case letters, digits and dashes"),
			release(),
		)),
		Case(gke, Block("kubernetes_gcp", "A namespace in a cluster of Google Kubernetes Engine.",
			cloudProviderName(),
			String("cluster_name", "The cluster, after its zone and a slash.").Required(),
			namespace(),
			release(),
		)),
	}
}

func azureTargets() Fields {
	subscription := func() *Field { return String("subscription_id", "ID of the Azure subscription.").Required() }
	return Fields{
		Case("AZURE_VMSS", Block("azure_vmss", "A virtual machine scale set in Azure.",
			cloudProviderName(),
			subscription(),
			String("resource_group_name", "The resource group that has the scale set.").Required(),
			String("base_name", "The scale set of which each deployment makes a copy.").Required().Wire("baseVMSSName"),
			String("deployment_type", `How it is deployed, such as "NATIVE_VMSS".`).Required().Wire("vmssDeploymentType"),
			String("auth_type", `How to sign in to the machines, such as "SSH_PUBLIC_KEY".`).Required().Wire("vmssAuthType"),
			String("username", "The user of the machines.").Required().Wire("userName").ReadFrom("userName", "username"),
			String("host_connection_attrs_name", "Name of the SSH credential for the machines.").Wire("hostConnectionAttrs"),
		)),
		Case("AZURE_WEBAPP", Block("azure_webapp", "Web apps in Azure App Service.",
			cloudProviderName(),
			subscription(),
			String("resource_group", "The resource group that has the web apps.").Required(),
		)),
	}
}

func otherTargets() Fields {
	hosts := func() *Field {
		return String("hostnames", "Names or addresses of the hosts.").Set().Required().Wire("hostNames")
	}
	return Fields{
		Case("PCF_PCF", Block("tanzu", "A space in Tanzu Application Service.",
			cloudProviderName(),
			String("organization", "The Tanzu organization that has the space.").Required(),
			String("space", "The space to push to.").Required(),
		)),
		Case("CUSTOM", Block("custom", "A target that the template at `deployment_template_uri` describes.",
			String("deployment_type_template_version", "Version of the template.").Required(),
			Blocks("variable", "Values for the template's variables.",
				String("name", "Its name in the template.").Required(),
				String("value", "Its value here.").Required(),
			).Set().Wire("infraVariables"),
		)),
		Case("PHYSICAL_DATA_CENTER_SSH", Block("datacenter_ssh", "Hosts of your own, reached over SSH.",
			cloudProviderName(),
			hosts(),
			String("host_connection_attributes_name", "Name of the SSH credential for the hosts.").
				Required().Wire("hostConnectionAttrsName"),
		)),
		Case("PHYSICAL_DATA_CENTER_WINRM", Block("datacenter_winrm", "Hosts of your own, reached over WinRM.",
			cloudProviderName(),
			hosts(),
			String("winrm_connection_attributes_name", "Name of the WinRM credential for the hosts.").
				Required().Wire("winRmConnectionAttributesName"),
		)),
	}
}
