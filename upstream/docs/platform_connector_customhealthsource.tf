resource "harness_platform_secret_text" "metrics_authorization" {
  identifier                = "metrics_authorization"
  name                      = "Authorization for the metrics API"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_customhealthsource" "metrics_api" {
  identifier      = "metrics_api"
  name            = "Metrics API"
  org_id          = "acme"
  project_id      = "web"
  url             = "https://metrics.example.com/"
  method          = "GET"
  validation_path = "health"

  headers {
    key                 = "Authorization"
    encrypted_value_ref = harness_platform_secret_text.metrics_authorization.id
    value_encrypted     = true
  }
}
