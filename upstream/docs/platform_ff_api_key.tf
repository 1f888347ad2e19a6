resource "harness_platform_environment" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "PreProduction"
}

resource "harness_platform_ff_api_key" "backend" {
  identifier = "backend"
  name       = "Backend"
  org_id     = "acme"
  project_id = "web"
  env_id     = harness_platform_environment.staging.identifier
  type       = "Server"
}
