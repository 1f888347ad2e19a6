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

resource "harness_platform_gitops_repository" "manifests" {
  identifier = "manifests"
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  repo {
    repo            = "https://git.example.com/acme/manifests.git"
    connection_type = "HTTPS_ANONYMOUS"
  }
}
