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
    encrypted_value_ref = "org.metrics_authorization"
    value_encrypted     = true
  }
}
