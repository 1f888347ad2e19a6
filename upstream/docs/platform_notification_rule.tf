resource "harness_platform_notification_rule" "low_budget" {
  identifier = "low_budget"
  org_id     = "acme"
  project_id = "web"

  request {
    name = "Low error budget"
    type = "ServiceLevelObjective"

    conditions {
      type = "ErrorBudgetRemainingPercentage"
      spec = jsonencode({ threshold = 20 })
    }

    notification_method {
      type = "Email"
      spec = jsonencode({ recipients = ["oncall@example.com"] })
    }
  }
}
