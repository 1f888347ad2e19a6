resource "harness_platform_connector_kubernetes" "prod_cluster" {
  identifier = "prod_cluster"
  name       = "Production cluster"
  org_id     = "acme"
  project_id = "web"

  inherit_from_delegate {
    delegate_selectors = ["prod-cluster"]
  }
}

resource "harness_platform_connector_kubernetes_cloud_cost" "cluster_costs" {
  identifier       = "cluster_costs"
  name             = "Cluster costs"
  org_id           = "acme"
  project_id       = "web"
  connector_ref    = harness_platform_connector_kubernetes.prod_cluster.id
  features_enabled = ["VISIBILITY"]
}
