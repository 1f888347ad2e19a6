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

resource "harness_platform_gitops_repo_cred" "acme" {
  identifier = "acme"
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  creds {
    type     = "git"
    url      = "https://git.example.com/acme"
    username = "deploy"
    password = "an-access-token"
  }
}
