resource "harness_platform_connector_newrelic" "new_relic" {
  identifier  = "new_relic"
  name        = "New Relic"
  org_id      = "acme"
  project_id  = "web"
  url         = "https://insights-api.eu.newrelic.com/"
  account_id  = "1000001"
  api_key_ref = "org.new_relic_key"
}
