package harness

// The kinds that resources of several areas refer to. Any other is named where it is used.
const (
	SecretKind         = "platform_secret"
	ConnectorKind      = "platform_connector"
	EnvironmentKind    = "platform_environment"
	InfrastructureKind = "platform_infrastructure"
	ServiceKind        = "platform_service"
	PipelineKind       = "platform_pipeline"
	TemplateKind       = "platform_template"
	UserKind           = "platform_user"
	UserGroupKind      = "platform_usergroup"
)
