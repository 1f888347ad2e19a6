resource "harness_platform_gitx_webhook" "storefront" {
  identifier    = "storefront"
  name          = "Storefront"
  org_id        = "acme"
  project_id    = "web"
  connector_ref = "org.github"
  repo_name     = "storefront"
  folder_paths  = [".harness"]
}
