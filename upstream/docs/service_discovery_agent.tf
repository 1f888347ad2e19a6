resource "harness_platform_environment" "staging" {
  org_id     = "acme"
  project_id = "web"
  identifier = "staging"
  name       = "Staging"
  type       = "PreProduction"
}

resource "harness_service_discovery_agent" "cluster" {
  org_identifier         = "acme"
  project_identifier     = "web"
  environment_identifier = harness_platform_environment.staging.id
  infra_identifier       = "cluster"
  name                   = "Staging cluster"

  config {
    kubernetes {
      namespace = "discovery"
    }
    data {
      observed_namespaces = ["storefront", "payments"]
    }
  }
}
