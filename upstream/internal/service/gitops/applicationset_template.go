package gitops

import . "github.com/pulumi/pulumi-harness/upstream/internal/engine"

// templateShapes returns a set's template, and the one by which a generator overrides it. In that, nothing is required.
func templateShapes() (template, override Shape) {
	pair := NewShape("NameValue", nameAndValue()...)
	tools, common := sourceTools(pair), templateCommon(pair)
	target := NewShape("Destination", computed(destination(), "name"))
	destination := func() *Field { return Block("destination", "Where it deploys.").Of(target) }
	sources := func(name string, location *Field) Fields {
		source := NewShape(name, location, sourceRef(), tools)
		return Fields{
			Block("source", "Where its manifests come from.").Of(source),
			Blocks("sources", "Where its manifests come from, if from several places.").Of(source).IdentifiedBy("repo_url", "path", "chart", "ref"),
		}
	}
	parts := func(metadata, spec Shape) Fields {
		return Fields{
			Block("metadata", "The application's Kubernetes metadata.").Of(metadata),
			Block("spec", "What the application deploys, where and when.").Of(spec),
		}
	}
	template = NewShape("Template", required(parts(
		NewShape("TemplateMetadata", required(templateMetadata(), "name")),
		NewShape("TemplateSpec", common, destination().Required(),
			OneOf(sources("Source", required(sourceLocation(), "repo_url"))...).Optional()),
	)))
	override = NewShape("Override", parts(
		NewShape("OverrideMetadata", templateMetadata()...),
		NewShape("OverrideSpec", common, destination(), Group(sources("OverrideSource", Group(sourceLocation()...))...)),
	)...)
	return template, override
}

func templateMetadata() Fields {
	return Fields{
		String("name", "Name of the application, which must differ for each."),
		String("namespace", "Its namespace."),
		String("labels", "Its labels.").Map(),
		String("annotations", "Its annotations.").Map(),
		String("finalizers", "What must happen before it is deleted.").List(),
	}
}

func templateCommon(pair Shape) *Field {
	return Group(
		String("project", "Argo CD project that it belongs to.").RefersTo(appProjectKind),
		String("revision_history_limit", "How many past syncs are kept for rollback.").Computed(),
		Blocks("info", "Notes shown with it.").Of(pair),
		Blocks("ignore_difference", "Fields of deployed objects that do not count as out of sync.").Wire("ignoreDifferences").Of(
			NewShape("IgnoreDifference",
				groupAndKind(), String("name", "Name of the object."), String("namespace", "Namespace of the object."), fieldPaths())),
		Block("sync_policy", "When and how it syncs.").Of(NewShape("ApplicationSyncPolicy",
			syncOptions(),
			automated().Of(NewShape("Automated", automatedSync()...)),
			Block("retry", "Tries a failed sync again.").Of(NewShape("Retry",
				retryLimit(), Block("backoff", "The waits between tries.").Of(NewShape("Backoff", backoff()...)))),
			Block("managed_namespace_metadata", "What to put on a namespace that the sync creates.").Of(NewShape("NamespaceMetadata",
				String("labels", "Labels.").Map(), String("annotations", "Annotations.").Map())),
		)),
	)
}

func fieldPaths() *Field {
	return Group(
		String("json_pointers", "The fields, as JSON pointers.").List(),
		String("jq_path_expressions", "The fields, as jq paths.").List(),
	)
}

func sourceTools(pair Shape) *Field {
	variable := NewShape("JsonnetVariable", jsonnetVariable()...)
	return Group(
		Block("helm", "How a chart is rendered.").Of(NewShape("Helm",
			Group(helmOptions()...), valuesObject(),
			Blocks("parameters", "Single values to set.").Of(NewShape("HelmParameter", helmParameter()...)),
			Blocks("file_parameters", "Values to read from files.").Of(NewShape("HelmFileParameter", required(helmFileParameter()))),
		)),
		Block("kustomize", "How a kustomization is rendered.").Of(NewShape("Kustomize", kustomizeOptions()...)),
		Block("directory", "How plain manifests are read.").Of(NewShape("Directory",
			Group(directoryOptions()...),
			Block("jsonnet", "How Jsonnet is evaluated.").Of(NewShape("Jsonnet",
				jsonnetLibraries(),
				Blocks("ext_var", "External variables.").Wire("extVars").Of(variable),
				Blocks("tlas", "Top-level arguments.").Of(variable),
			)),
		)),
		Block("plugin", "A config management plugin that renders it.").Of(NewShape("Plugin",
			String("name", "Name of the plugin."), Blocks("env", "Its environment variables.").Of(pair))),
	)
}
