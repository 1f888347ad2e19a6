resource "harness_platform_central_notification_channel" "on_call" {
  identifier                = "on_call"
  name                      = "On call"
  org                       = "acme"
  project                   = "web"
  notification_channel_type = "EMAIL"

  channel {
    email_ids = ["on-call@example.com"]
  }
}

resource "harness_platform_pipeline_central_notification_rule" "failures" {
  identifier                = "failures"
  name                      = "Failed pipelines"
  org                       = "acme"
  project                   = "web"
  notification_channel_refs = [harness_platform_central_notification_channel.on_call.identifier]

  notification_conditions {
    condition_name = "any_failure"

    notification_event_configs {
      notification_entity = "PIPELINE"
      notification_event  = "PIPELINE_FAILED"
    }
  }
}
