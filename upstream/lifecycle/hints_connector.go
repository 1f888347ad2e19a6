package lifecycle

var awsManager = Hints{Values: map[string][]any{"duration": {900, 3600}}, Keep: []string{"delegate_selectors"}}

var (
	_ = hint("harness_platform_connector_awskms", awsManager)
	_ = hint("harness_platform_connector_aws_secret_manager", awsManager)
)
