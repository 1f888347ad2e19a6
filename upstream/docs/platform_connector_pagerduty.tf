resource "harness_platform_connector_pagerduty" "pagerduty" {
  identifier    = "pagerduty"
  name          = "PagerDuty"
  org_id        = "acme"
  project_id    = "web"
  api_token_ref = "org.pagerduty_token"
}
