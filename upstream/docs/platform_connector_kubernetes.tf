resource "harness_platform_connector_kubernetes" "prod_cluster" {
  identifier = "prod_cluster"
  name       = "Production cluster"
  org_id     = "acme"
  project_id = "web"

  inherit_from_delegate {
    delegate_selectors = ["prod-cluster"]
  }
}
