resource "harness_platform_environment" "staging" {
  org_id     = "acme"
  project_id = "web"
  identifier = "staging"
  name       = "Staging"
  type       = "PreProduction"
}

resource "harness_chaos_infrastructure" "cluster" {
  org_id          = "acme"
  project_id      = "web"
  environment_id  = harness_platform_environment.staging.id
  identifier      = "cluster"
  name            = "Staging cluster"
  namespace       = "chaos"
  service_account = "chaos-runner"
}
