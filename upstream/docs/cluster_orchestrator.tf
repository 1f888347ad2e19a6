resource "harness_cluster_orchestrator" "staging" {
  name             = "staging"
  cluster_endpoint = "https://staging.eks.example.com"
  k8s_connector_id = "staging_cluster_costs"
  region           = "eu-west-1"
}
