resource "harness_platform_connector_datadog" "datadog" {
  identifier          = "datadog"
  name                = "Datadog"
  org_id              = "acme"
  project_id          = "web"
  url                 = "https://api.datadoghq.eu/api/"
  api_key_ref         = "org.datadog_api_key"
  application_key_ref = "org.datadog_application_key"
}
