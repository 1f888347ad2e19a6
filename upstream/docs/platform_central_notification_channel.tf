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
