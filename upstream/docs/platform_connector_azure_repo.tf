resource "harness_platform_secret_text" "azure_devops_token" {
  identifier                = "azure_devops_token"
  name                      = "Azure DevOps token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_azure_repo" "azure_repos" {
  identifier      = "azure_repos"
  name            = "Azure Repos"
  org_id          = "acme"
  project_id      = "web"
  url             = "https://dev.azure.com/acme/web"
  connection_type = "Project"
  validation_repo = "storefront"

  credentials {
    http {
      username  = "acme-bot"
      token_ref = harness_platform_secret_text.azure_devops_token.id
    }
  }
}
