resource "harness_platform_connector_azure_artifacts" "azure_feeds" {
  identifier = "azure_feeds"
  name       = "Azure Artifacts"
  org_id     = "acme"
  project_id = "web"
  url        = "https://dev.azure.com/acme"

  credentials {
    token_ref = "org.azure_devops_token"
  }
}
