resource "harness_platform_usergroup" "on_call" {
  identifier  = "on_call"
  name        = "On call"
  org_id      = "acme"
  project_id  = "web"
  user_emails = ["primary@example.com", "backup@example.com"]

  notification_configs {
    type                    = "EMAIL"
    group_email             = "on-call@example.com"
    send_email_to_all_users = true
  }
}
