resource "harness_platform_secret_text" "new_relic_key" {
  identifier                = "new_relic_key"
  name                      = "New Relic key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_newrelic" "new_relic" {
  identifier  = "new_relic"
  name        = "New Relic"
  org_id      = "acme"
  project_id  = "web"
  url         = "https://insights-api.eu.newrelic.com/"
  account_id  = "1000001"
  api_key_ref = harness_platform_secret_text.new_relic_key.id
}
