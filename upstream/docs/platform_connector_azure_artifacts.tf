resource "harness_platform_secret_text" "azure_devops_token" {
  identifier                = "azure_devops_token"
  name                      = "Azure DevOps token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_azure_artifacts" "azure_feeds" {
  identifier = "azure_feeds"
  name       = "Azure Artifacts"
  org_id     = "acme"
  project_id = "web"
  url        = "https://dev.azure.com/acme"

  credentials {
    token_ref = harness_platform_secret_text.azure_devops_token.id
  }
}
