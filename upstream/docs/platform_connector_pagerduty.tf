resource "harness_platform_secret_text" "pagerduty_token" {
  identifier                = "pagerduty_token"
  name                      = "PagerDuty token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_pagerduty" "pagerduty" {
  identifier    = "pagerduty"
  name          = "PagerDuty"
  org_id        = "acme"
  project_id    = "web"
  api_token_ref = harness_platform_secret_text.pagerduty_token.id
}
