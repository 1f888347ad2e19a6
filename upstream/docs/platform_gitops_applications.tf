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

resource "harness_platform_gitops_applications" "storefront" {
  name       = "storefront"
  org_id     = "acme"
  project_id = "web"
  agent_id   = harness_platform_gitops_agent.main.identifier
  cluster_id = harness_platform_gitops_cluster.local.identifier
  repo_id    = harness_platform_gitops_repository.manifests.identifier
  application {
    metadata {
      name = "storefront"
    }
    spec {
      source {
        repo_url        = "https://git.example.com/acme/manifests.git"
        path            = "storefront"
        target_revision = "main"
      }
      destination {
        server    = "https://kubernetes.default.svc"
        namespace = "storefront"
      }
      sync_policy {
        sync_options = ["CreateNamespace=true"]
        automated {
          prune = true
        }
      }
    }
  }
}
