package lifecycle

import "github.com/pulumi/pulumi-harness/upstream/internal/tree"

var _ = hint("harness_platform_pipeline_filters", Hints{Values: map[string][]any{
	"pipeline_tags": {[]any{Doc{"key": "team", "value": "web"}, Doc{"key": "nightly"}}, []any{Doc{"key": "team", "value": "payments"}}},
}, Apart: [][]string{{"filter_properties.name", "filter_properties.description"}}, Adjust: func(config Doc, _ bool) {
	// Those two belong to a filter of pipelines, and the example is one of runs.
	if properties := tree.Object(config["filter_properties"]); properties["name"] != nil {
		config["type"], properties["filter_type"] = "PipelineSetup", "PipelineSetup"
		delete(properties, "pipeline_name")
	}
}})

var _ = hint("harness_platform_gitops_filters", Hints{Values: map[string][]any{
	"filter_properties": {`{"healthStatus":["Degraded"]}`, `{"namespaces":["web","shop"],"syncStatus":["OutOfSync"]}`},
}})
