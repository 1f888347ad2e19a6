resource "harness_platform_connector_kubernetes_cloud_cost" "cluster_costs" {
  identifier       = "cluster_costs"
  name             = "Cluster costs"
  org_id           = "acme"
  project_id       = "web"
  connector_ref    = "prod_cluster"
  features_enabled = ["VISIBILITY"]
}
