resource "harness_platform_connector_spot" "spot" {
  identifier = "spot"
  name       = "Spot"
  org_id     = "acme"
  project_id = "web"

  permanent_token {
    spot_account_id = "act-0000example"
    api_token_ref   = "org.spot_token"
  }
}
