package gitops

import (
	"encoding/json"
	"slices"
	"strconv"

	. "github.com/pulumi/pulumi-harness/upstream/internal/engine"
	"github.com/pulumi/pulumi-harness/upstream/internal/tree"
)

// generatorShape returns a set's generator. Matrices and merges nest two deep; the inner ones travel as raw JSON.
func generatorShape(override Shape, expression Shape) Shape {
	template := func() *Field {
		return Block("template", "Overrides the set's template for this generator's results.").Of(override)
	}
	selector := NewShape("LabelSelector",
		String("match_labels", "Labels that must have these values.").Map(),
		Blocks("match_expressions", "Conditions that labels must meet.").Of(expression),
	)
	simple := Group(
		simpleGenerators(template(), selector), scmGenerators(template()),
		Block("selector", "Keeps only the results whose parameters match.").Of(selector),
	)
	combining := func(prefix string, of Shape, template *Field) Fields {
		generators := func() *Field {
			return Blocks("generator", "The generators.").Required().Min(2).Wire("generators").Of(of)
		}
		return Fields{
			Block("matrix", "Combines each result of one generator with each of another.").Plural().Of(
				NewShape(prefix+"Matrix", generators().Max(2), template)),
			Block("merge", "Lays the results of later generators over those of the first.").Plural().Of(NewShape(prefix+"Merge",
				generators(), String("merge_keys", "The parameters by which results are paired.").List().Required(), template)),
		}
	}
	inner := combining("Nested", NewShape("TerminalGenerator", simple), template().Unused("Argo CD takes no template at this depth"))
	nested := NewShape("NestedGenerator", simple, marking(inner, func(f *Field) *Field { return f.Via(rawGenerator) }))
	return NewShape("Generator", simple, Group(combining("", nested, template())...))
}

func requeueAfter() *Field { return String("requeue_after_seconds", "How often it looks for changes.") }

func simpleGenerators(template *Field, selector Shape) *Field {
	values := String("values", "More parameters for the template.").Map()
	return Group(
		Block("list", "Gives a fixed list of results.").Plural().Of(NewShape("ListGenerator",
			String("elements", "The parameters of each result.").ListOfMaps().Required().Via(Each(rawJSON)), template)),
		Block("clusters", "Gives a result for each cluster of the agent.").Plural().Via(alwaysEnabled).Of(NewShape("ClusterGenerator",
			Bool("enabled", "Always true. It lets the block stand with nothing else in it.").Required().NeverDiffers().Tune(trueIfOmitted).Check(
				func(enabled any, _ Doc) error {
					if enabled == false {
						return Warning("does not turn the generator off: leave the block out")
					}
					return nil
				}),
			Block("selector", "Keeps only the clusters whose labels match.").Of(selector), values, template,
		)),
		Block("git", "Gives a result for each matching directory or file of a repository.").Plural().Of(NewShape("GitGenerator",
			String("repo_url", "URL of the repository.").Required().Wire("repoURL"),
			String("revision", "Branch, tag or commit."),
			String("path_param_prefix", "Prefix of the path parameters, to tell two Git generators apart."),
			Blocks("directory", "The directories.").Wire("directories").Of(NewShape("GitDirectory",
				String("path", "Glob of their paths.").Required(), Bool("exclude", "Whether to pass over them instead.").Default(false))),
			Blocks("file", "JSON or YAML files of parameters.").Wire("files").Of(NewShape("GitFile",
				String("path", "Glob of their paths.").Required())),
			template,
		)),
		Block("cluster_decision_resource", "Gives a result for each cluster that a custom resource lists.").Plural().Of(
			NewShape("ClusterDecisionGenerator",
				String("config_map_ref", "Config map that says how to read the resource.").Required(),
				String("name", "Name of the resource."),
				Block("label_selector", "Finds the resource by its labels instead.").Of(selector),
				requeueAfter(), values, template,
			)),
	)
}

// scmGenerators are those that ask a Git host.
func scmGenerators(template *Field) *Field {
	key := String("key", "The key in it.").Required()
	secret := NewShape("SecretRef", String("secret_name", "Name of the Kubernetes secret.").Required(), key)
	secretRef := func(name, what string) *Field {
		return Block(name, "Kubernetes secret that holds the "+what+".").Of(secret)
	}
	needed := func(name, doc string) *Field { return String(name, doc).Required() }
	api := func() *Field { return String("api", "URL of the host's API.") }
	var (
		token       = secretRef("token_ref", "access token")
		owner       = needed("owner", "The user, organization or workspace.")
		project     = needed("project", "The project.")
		repo        = needed("repo", "Name of the repository.")
		insecure    = Bool("insecure", "Whether to accept any TLS certificate.")
		allBranches = Bool("all_branches", "Whether to give a result for every branch, not only the default one.")
		branchMatch = String("branch_match", "Regular expression for the branch.")
		labels      = String("labels", "Labels that a request must have.").List()
		githubApp   = String("app_secret_name", "Kubernetes secret that holds a GitHub app's credentials.")
		basicAuth   = Block("basic_auth", "How to sign in.").Of(NewShape("BasicAuth",
			String("username", "User name."), secretRef("password_ref", "password")))
	)
	host := func(name, product, shape string, children ...*Field) *Field {
		return Block(name, "Asks "+product+".").Of(NewShape(shape, children...))
	}
	filters := func(shape string, children ...*Field) *Field {
		return Blocks("filter", "Conditions, one set of which a result must meet.").Wire("filters").Of(NewShape(shape, children...))
	}
	return Group(
		Block("pull_request", "Gives a result for each open pull request.").Plural().Of(NewShape("PullRequestGenerator",
			host("github", "GitHub", "PullRequestGithub", api(), owner, repo, labels, token, githubApp),
			host("gitlab", "GitLab", "PullRequestGitlab", api(), project, labels, token,
				String("pull_request_state", `State that a request must have, such as "opened".`)),
			host("gitea", "Gitea", "PullRequestGitea", api().Required(), owner, repo, insecure, token),
			host("bitbucket_server", "Bitbucket Server", "PullRequestBitbucketServer", api().Required(), project, repo, basicAuth),
			filters("PullRequestFilter", branchMatch), requeueAfter(), template,
		)),
		Block("scm_provider", "Gives a result for each repository of an organization.").Plural().Of(NewShape("ScmGenerator",
			host("github", "GitHub", "ScmGithub", api(), needed("organization", "The organization."), allBranches, token, githubApp),
			host("gitlab", "GitLab", "ScmGitlab", api(), needed("group", "The group."), allBranches, token,
				Bool("include_subgroups", "Whether to search its subgroups too."),
				Block("ca_ref", "Config map that holds the certificates to trust.").Of(NewShape("ConfigMapRef",
					needed("config_map_name", "Name of the config map."), key))),
			host("gitea", "Gitea", "ScmGitea", api(), owner, allBranches, insecure, token),
			host("bitbucket_server", "Bitbucket Server", "ScmBitbucketServer", api().Required(), project, allBranches, basicAuth),
			host("bitbucket_cloud", "Bitbucket Cloud", "ScmBitbucketCloud", owner, needed("user", "User name."), allBranches,
				secretRef("app_password_ref", "app password")).Wire("bitbucket"),
			host("azure_devops", "Azure DevOps", "ScmAzureDevops", api(), needed("organization", "The organization."),
				needed("team_project", "The project."), allBranches, secretRef("access_token_ref", "access token")).Wire("azureDevOps"),
			filters("ScmFilter", branchMatch,
				String("repository_match", "Regular expression for the repository's name."),
				String("label_match", "Regular expression for one of its labels."),
				String("paths_exist", "Paths that it must have.").List(),
				String("paths_do_not_exist", "Paths that it must not have.").List(),
			),
			String("clone_protocol", `Protocol of the URLs that it gives: "ssh" or "https".`), requeueAfter(), template,
		)),
	)
}

// alwaysEnabled handles the one attribute of a cluster generator that the API lacks.
var alwaysEnabled = Convert{
	To: func(generator any) any {
		delete(tree.Object(generator), "enabled")
		return generator
	},
	From: func(raw any) any {
		generator := tree.Clone(tree.Object(raw))
		generator["enabled"] = true
		return generator
	},
}

// rawGenerator sends a generator as JSON that Kubernetes reads directly: in it, numbers are not quoted, and nothing is raw again.
var rawGenerator = Convert{
	To: func(generator any) any { return rawJSON.To(respell(generator, rawJSON.From, unquoted)) },
	From: func(raw any) any {
		return respell(rawJSON.From(raw), rawJSON.To, func(number any) any { return number })
	},
}

func unquoted(value any) any {
	if number, err := strconv.ParseInt(tree.Text(value, ""), 10, 64); err == nil {
		return json.Number(strconv.FormatInt(number, 10))
	}
	return value
}

// respell converts, in place, the embedded JSON and the 64-bit numbers at any depth of a generator.
func respell(value any, embedded, number func(any) any) any {
	usersMaps := []string{"values", "labels", "annotations", "matchLabels", "commonLabels", "commonAnnotations"}
	items, _ := value.([]any)
	for _, item := range items {
		respell(item, embedded, number)
	}
	object, _ := value.(Doc)
	for key, item := range object {
		switch {
		case key == "elements":
			object[key], _ = Each(Convert{To: embedded}).Encode(item)
		case key == "valuesObject":
			object[key] = embedded(item)
		case slices.Contains([]string{"requeueAfterSeconds", "revisionHistoryLimit", "limit", "factor"}, key):
			object[key] = number(item)
		case !slices.Contains(usersMaps, key):
			respell(item, embedded, number)
		}
	}
	return value
}
