package lifecycle

var _ = hint("harness_platform_pipeline_filters", Hints{Values: map[string][]any{
	"pipeline_tags": {[]any{Doc{"key": "team", "value": "web"}, Doc{"key": "nightly"}}, []any{Doc{"key": "team", "value": "payments"}}},
}})

var _ = hint("harness_platform_gitops_filters", Hints{Values: map[string][]any{
	"filter_properties": {`{"healthStatus":["Degraded"]}`, `{"namespaces":["web","shop"],"syncStatus":["OutOfSync"]}`},
}})
