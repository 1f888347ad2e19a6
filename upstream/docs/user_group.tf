resource "harness_user_group" "auditors" {
  name        = "auditors"
  description = "May look at everything, and change nothing"

  notification_settings {
    group_email_addresses = ["audit@example.com"]
  }

  permissions {
    account_permissions = ["VIEW_AUDITS"]

    app_permissions {
      all {
        actions = ["READ"]
      }
    }
  }
}
