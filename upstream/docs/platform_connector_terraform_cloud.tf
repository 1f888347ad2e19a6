resource "harness_platform_connector_terraform_cloud" "terraform_cloud" {
  identifier = "terraform_cloud"
  name       = "Terraform Cloud"
  org_id     = "acme"
  project_id = "web"
  url        = "https://app.terraform.io"

  credentials {
    api_token {
      api_token_ref = "org.terraform_team_token"
    }
  }
}
