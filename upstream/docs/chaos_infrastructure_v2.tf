resource "harness_platform_environment" "staging" {
  org_id     = "acme"
  project_id = "web"
  identifier = "staging"
  name       = "Staging"
  type       = "PreProduction"
}

resource "harness_chaos_infrastructure_v2" "cluster" {
  org_id         = "acme"
  project_id     = "web"
  environment_id = harness_platform_environment.staging.id
  infra_id       = "cluster"
  name           = "staging-cluster"
  infra_scope    = "CLUSTER"
  namespace      = "chaos"

  resources {
    limits {
      cpu    = "500m"
      memory = "512Mi"
    }
  }
}
