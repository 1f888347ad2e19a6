resource "harness_platform_secret_text" "rancher_token" {
  identifier                = "rancher_token"
  name                      = "Rancher token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_rancher" "rancher" {
  identifier  = "rancher"
  name        = "Rancher"
  org_id      = "acme"
  project_id  = "web"
  rancher_url = "https://rancher.example.com"

  bearer_token {
    bearer_token_ref = harness_platform_secret_text.rancher_token.id
  }
}
