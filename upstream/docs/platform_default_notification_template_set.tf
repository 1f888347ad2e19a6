resource "harness_platform_default_notification_template_set" "slack" {
  identifier                = "slack"
  name                      = "Wording for Slack"
  notification_entity       = "PIPELINE"
  notification_channel_type = "SLACK"

  event_template_configuration_set {
    notification_events = ["PIPELINE_FAILED", "STAGE_FAILED"]

    template {
      template_ref  = "account.failure_notice"
      version_label = "v1"
    }
  }
}
