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

resource "harness_platform_gitops_applicationset" "storefronts" {
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  applicationset {
    metadata {
      name = "storefronts"
    }
    spec {
      go_template = true
      generator {
        list {
          elements = [{ stage = "staging" }, { stage = "production" }]
        }
      }
      template {
        metadata {
          name = "storefront-{{.stage}}"
        }
        spec {
          project = "default"
          source {
            repo_url        = "https://git.example.com/acme/manifests.git"
            path            = "storefront/{{.stage}}"
            target_revision = "main"
          }
          destination {
            server    = "https://kubernetes.default.svc"
            namespace = "storefront-{{.stage}}"
          }
        }
      }
    }
  }
}
