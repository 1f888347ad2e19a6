resource "harness_fme_environment" "staging" {
  org_id     = "acme"
  project_id = "web"
  name       = "Staging"
}

resource "harness_fme_api_key" "backend" {
  org_id         = "acme"
  project_id     = "web"
  environment_id = harness_fme_environment.staging.id
  name           = "Backend"
  api_key_type   = "server_side"
}
