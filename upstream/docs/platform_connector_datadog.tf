resource "harness_platform_secret_text" "datadog_api_key" {
  identifier                = "datadog_api_key"
  name                      = "Datadog API key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_secret_text" "datadog_application_key" {
  identifier                = "datadog_application_key"
  name                      = "Datadog application key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_datadog" "datadog" {
  identifier          = "datadog"
  name                = "Datadog"
  org_id              = "acme"
  project_id          = "web"
  url                 = "https://api.datadoghq.eu/api/"
  api_key_ref         = harness_platform_secret_text.datadog_api_key.id
  application_key_ref = harness_platform_secret_text.datadog_application_key.id
}
