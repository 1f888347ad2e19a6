resource "harness_platform_connector_splunk" "splunk" {
  identifier = "splunk"
  name       = "Splunk"
  org_id     = "acme"
  project_id = "web"
  url        = "https://splunk.example.com:8089/"
  account_id = "emulated"

  bearer_token {
    bearer_token_ref = "org.splunk_token"
  }
}
