package soak

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A kind is one resource of each project. In its properties, SELF is its identifier, MARK names it and its revision,
// and @other is the project's resource of that kind. Nothing depends on a leaf.
type kind struct {
	name, token, properties string
	leaf                    bool
}

const (
	scope     = `orgId: "${@project.orgId}", projectId: "${@project.identifier}", `
	described = scope + "description: MARK, "
)

// The kinds that docs/reliability.md lists as not found again after a lost reply are left out: they need an import by hand.
var kinds = []kind{
	{"project", "Project", `orgId: "${acme.id}", description: MARK`, false},
	{"secret", "SecretText", described + "secretManagerIdentifier: harnessSecretManager, valueType: Inline, value: hidden", false},
	{"github", "GithubConnector", described + `url: "https://git.example.com/acme", connectionType: Account, ` +
		`credentials: {http: {username: bot, tokenRef: "${@secret.identifier}"}}`, true},
	{"cluster", "KubernetesConnector", described + "inheritFromDelegate: {delegateSelectors: [main]}", false},
	{"service", "Service", described, true},
	{"environment", "Environment", described + "type: Production", false},
	{"namespace", "Infrastructure", scope + `envId: "${@environment.identifier}", type: KubernetesDirect, yaml: "infrastructureDefinition: ` +
		`{identifier: SELF, name: SELF, description: MARK, type: KubernetesDirect, spec: {connectorRef: '${@cluster.identifier}'}}"`, true},
	{"template", "Template", scope +
		`version: v1, templateYaml: "template: {identifier: SELF, name: SELF, versionLabel: v1, description: MARK, type: Step}"`, true},
	{"pipeline", "Pipeline", scope + `yaml: "pipeline: {identifier: SELF, name: SELF, description: MARK}"`, false},
	{"inputs", "InputSet", scope + `pipelineId: "${@pipeline.id}", yaml: "inputSet: {identifier: SELF, name: SELF, description: MARK}"`, true},
	{"bot", "ServiceAccount", described + "email: SELF@example.com, accountId: emulated", true},
	{"role", "Roles", described + "permissions: [core_pipeline_view], allowedScopeLevels: [project]", false},
	{"grant", "RoleAssignments", scope + `roleIdentifier: "${@role.id}", resourceGroupIdentifier: _all_project_level_resources, ` +
		`principals: [{type: USER, identifier: MARK}]`, true},
	{"agent", "GitOpsAgent", described + "type: MANAGED_ARGO_PROVIDER, metadatas: [{namespace: argocd}]", false},
	{"repository", "GitOpsRepository", scope + `agentId: "${@agent.identifier}", repos: ` +
		`[{repo: "https://git.example.com/SELF.git", name: MARK, connectionType: HTTPS, username: deploy, password: hidden}]`, true},
}

// program writes an organization and its projects. With changes, the first project gives way to a new one,
// half of the other resources are updated, and some leaves are replaced or left out.
func program(projects int, changes *rand.Rand) string {
	var text strings.Builder
	text.WriteString("resources:\n")
	text.WriteString("  acme: {type: 'harness:platform:Organization', properties: {identifier: acme, description: mark_acme_1}}\n")
	for project := range projects {
		if changes != nil && project == 0 {
			project = projects
		}
		prefix := fmt.Sprint("p", project)
		for _, k := range kinds {
			name := prefix + k.name
			identifier, revision := name, 1
			if changes != nil {
				switch roll := changes.IntN(10); {
				case roll < 5:
					revision = 2
				case roll < 7 && k.leaf:
					identifier, revision = name+"_new", 3
				case roll < 8 && k.leaf:
					continue
				}
			}
			properties := k.properties
			if k.name != "grant" { // the server names those
				properties = "identifier: SELF, " + properties
			}
			properties = strings.NewReplacer(
				"${@", "${"+prefix, "SELF", identifier, "MARK", fmt.Sprintf("mark_%s_%d", name, revision),
			).Replace(properties)
			fmt.Fprintf(&text, "  %s: {type: 'harness:platform:%s', properties: {%s}}\n", name, k.token, properties)
		}
	}
	return text.String()
}
