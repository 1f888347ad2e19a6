resource "harness_platform_secret_text" "terraform_team_token" {
  identifier                = "terraform_team_token"
  name                      = "Terraform team token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_terraform_cloud" "terraform_cloud" {
  identifier = "terraform_cloud"
  name       = "Terraform Cloud"
  org_id     = "acme"
  project_id = "web"
  url        = "https://app.terraform.io"

  credentials {
    api_token {
      api_token_ref = harness_platform_secret_text.terraform_team_token.id
    }
  }
}
