resource "harness_platform_gitops_agent" "main" {
  identifier = "main"
  name       = "Main"
  org_id     = "acme"
  project_id = "web"
  type       = "MANAGED_ARGO_PROVIDER"
  metadata {
    namespace = "argocd"
  }
}

resource "harness_platform_gitops_cluster" "local" {
  identifier = "local"
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  request {
    cluster {
      name   = "in-cluster"
      server = "https://kubernetes.default.svc"
      config {
        cluster_connection_type = "IN_CLUSTER"
      }
    }
  }
}
