package lifecycle

var notificationStatuses = []any{"DISABLED", "ENABLED"}

var _ = hint("harness_platform_central_notification_channel", Hints{Values: map[string][]any{"status": notificationStatuses}})

var _ = hint("harness_platform_central_notification_rule", Hints{Values: map[string][]any{
	"status": notificationStatuses,
	"notification_event_data": {
		Doc{"type": "PIPELINE"}, Doc{"type": "SERVICE_LEVEL_OBJECTIVE", "error_budget_remaining_minutes": "30"},
	},
}})

var _ = hint("harness_platform_pipeline_central_notification_rule", Hints{Values: map[string][]any{
	"status": notificationStatuses,
	"notification_conditions.notification_event_configs.notification_event_data.type": {"PIPELINE"},
}})

var _ = hint("harness_platform_default_notification_template_set", Hints{Values: map[string][]any{
	"notification_channel_type": {"SLACK", "EMAIL"},
}})
