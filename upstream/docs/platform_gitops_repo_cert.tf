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

resource "harness_platform_gitops_repo_cert" "git" {
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  request {
    certificates {
      items {
        server_name   = "git.example.com"
        cert_type     = "ssh"
        cert_sub_type = "ssh-ed25519"
        cert_data     = "dGhlIGhvc3Qga2V5"
      }
    }
  }
}
