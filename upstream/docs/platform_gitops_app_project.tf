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

resource "harness_platform_gitops_app_project" "storefront" {
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  project {
    metadata {
      name = "storefront"
    }
    spec {
      source_repos = ["https://git.example.com/acme/*"]
      destinations {
        server    = "https://kubernetes.default.svc"
        namespace = "storefront-*"
      }
    }
  }
}
