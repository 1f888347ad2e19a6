package soak

// A modelKind is one resource of the model's program. In its texts, SELF is its identifier and MARK a value that edits
// change. A property that is "@other" is the identifier of that resource, as its output.
type modelKind struct {
	name, token string
	held        string // the emulator's kind
	properties  string
	markInput   string // the input that holds MARK
	importID    string // ID is the object's ID. Empty if it cannot be imported.
	traits      trait
}

type trait int

const (
	isParent     trait = 1 << iota // others refer to it, so it is never removed or replaced
	hasNote                        // it has a `description` that the program may leave out
	keepsUnknown                   // a write replaces the whole document, so a field that no input models must be sent back
	takesOver                      // its create succeeds over what is there
	isSingle                       // it has no identifier, and the emulator holds one of its kind
	isPermanent                    // a delete leaves it in Harness
	allowsTwins                    // a second create makes a second object
	derivesYAML                    // Harness writes its other fields into a `yaml` too
)

const (
	inProject = `orgId: "@org", projectId: "@project", `
	named     = inProject + "identifier: SELF, name: SELF MARK, "
	path      = "id_org_0/id_project_0/"
	entity    = hasNote | keepsUnknown
)

// environments are those in which the flag can have settings.
var environments = []string{"dev", "trial", "prod"}

var modelKinds = []modelKind{
	{"org", "platform/organization:Organization", "organization", "identifier: SELF, name: SELF MARK", "name", "SELF", isParent | entity},
	{"project", "platform/project:Project", "project", `orgId: "@org", identifier: SELF, name: SELF MARK`, "name", "id_org_0/SELF",
		isParent | entity},
	{"secret", "platform/secretText:SecretText", "secret",
		named + "secretManagerIdentifier: harnessSecretManager, valueType: Inline, value: hidden", "name", path + "SELF", isParent | entity},
	{"github", "platform/githubConnector:GithubConnector", "connector", named + `url: "https://git.example.com/acme", ` +
		`connectionType: Account, credentials: {http: {username: bot, tokenRef: "@secret"}}`, "name", path + "SELF", entity},
	{"cluster", "platform/kubernetesConnector:KubernetesConnector", "connector",
		named + "inheritFromDelegate: {delegateSelectors: [main]}", "name", path + "SELF", entity},
	{"service", "platform/service:Service", "service", named, "name", path + "SELF", derivesYAML},
	environment("dev"), environment("trial"), environment("prod"),
	{"namespace", "platform/infrastructure:Infrastructure", "infrastructure", inProject + `identifier: SELF, envId: "@dev", ` +
		`type: KubernetesDirect, yaml: "infrastructureDefinition: {identifier: SELF, name: SELF, description: MARK, type: KubernetesDirect}"`,
		"yaml", path + "id_dev_0/SELF", 0},
	{"template", "platform/template:Template", "template", inProject + "identifier: SELF, version: v1, " +
		`templateYaml: "template: {identifier: SELF, name: SELF, versionLabel: v1, description: MARK, type: Step}"`,
		"templateYaml", path + "SELF/versions/v1", 0},
	{"pipeline", "platform/pipeline:Pipeline", "pipeline",
		inProject + `identifier: SELF, yaml: "pipeline: {identifier: SELF, name: SELF, description: MARK}"`, "yaml", path + "SELF", isParent},
	{"inputs", "platform/inputSet:InputSet", "input_set", inProject + `identifier: SELF, pipelineId: "@pipeline", ` +
		`yaml: "inputSet: {identifier: SELF, name: SELF, description: MARK}"`, "yaml", path + "id_pipeline_0/SELF", 0},
	{"bot", "platform/serviceAccount:ServiceAccount", "service_account",
		named + "email: SELF@example.com, accountId: emulated", "name", path + "SELF", entity},
	{"role", "platform/roles:Roles", "role",
		named + "permissions: [core_pipeline_view], allowedScopeLevels: [project]", "name", path + "SELF", entity},
	// The program states neither the group's members nor the resource group's scopes.
	{"group", "platform/usergroup:Usergroup", "user_group", named, "name", path + "SELF", entity},
	{"resources", "platform/resourceGroup:ResourceGroup", "resource_group", named + "accountId: emulated", "name", path + "SELF", entity},
	{"variable", "platform/variables:Variables", "variable",
		inProject + "identifier: SELF, name: SELF, type: String, spec: {valueType: FIXED, fixedValue: MARK}", "spec", path + "SELF", entity},
	{"flag", "platform/featureFlag:FeatureFlag", "feature_flag", named + "kind: boolean, permanent: false, defaultOnVariation: shown, " +
		`defaultOffVariation: hidden, variations: [{identifier: shown, name: Shown, description: Shown, value: "true"}, ` +
		`{identifier: hidden, name: Hidden, description: Hidden, value: "false"}]`, "name", path + "SELF", 0},
	{"folder", "platform/dashboardFolder:DashboardFolder", "dashboard_folder", "name: SELF MARK", "name", "ID", allowsTwins},
	{"agent", "platform/gitOpsAgent:GitOpsAgent", "gitops_agent",
		named + "type: MANAGED_ARGO_PROVIDER, metadatas: [{namespace: argocd}]", "name", path + "SELF", isParent | hasNote},
	{"repository", "platform/gitOpsRepository:GitOpsRepository", "gitops_repository", inProject + `identifier: SELF, agentId: "@agent", ` +
		`upsert: true, repos: [{repo: "https://git.example.com/SELF.git", name: MARK, connectionType: HTTPS_ANONYMOUS}]`,
		"repos", path + "id_agent_0/SELF", takesOver},
	{"image", "platform/defaultImages:DefaultImages", "image_override", "kind: ci, field: liteEngineTag, value: MARK", "value", "",
		takesOver | isSingle},
	{"registry", "chaos/imageRegistry:ImageRegistry", "chaos_image_registry",
		inProject + "registryServer: MARK, registryAccount: chaos, isPrivate: false", "registryServer", "id_org_0/id_project_0",
		takesOver | isSingle | isPermanent},
	{"planner", "platform/iacmDefaultPipeline:IacmDefaultPipeline", "default_pipeline",
		inProject + "provisionerType: opentofu, operation: plan, pipeline: MARK", "pipeline", path + "opentofu-plan", isSingle},
}

func environment(name string) modelKind {
	return modelKind{name, "platform/environment:Environment", "environment", named + "type: Production", "name", path + "SELF",
		isParent | derivesYAML}
}

func (k modelKind) has(traits trait) bool { return k.traits&traits != 0 }
