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
