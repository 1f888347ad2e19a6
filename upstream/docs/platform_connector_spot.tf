resource "harness_platform_secret_text" "spot_token" {
  identifier                = "spot_token"
  name                      = "Spot token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_spot" "spot" {
  identifier = "spot"
  name       = "Spot"
  org_id     = "acme"
  project_id = "web"

  permanent_token {
    spot_account_id = "act-0000example"
    api_token_ref   = harness_platform_secret_text.spot_token.id
  }
}
