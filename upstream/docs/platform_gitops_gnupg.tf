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

resource "harness_platform_gitops_gnupg" "releases" {
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  request {
    upsert = false
    publickey {
      key_data = <<-EOT
        -----BEGIN PGP PUBLIC KEY BLOCK-----
        (what gpg --armor --export prints)
        -----END PGP PUBLIC KEY BLOCK-----
      EOT
    }
  }
}
