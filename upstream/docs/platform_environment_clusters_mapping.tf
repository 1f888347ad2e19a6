resource "harness_platform_environment" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "PreProduction"
}

resource "harness_platform_environment_clusters_mapping" "staging" {
  identifier = "staging"
  org_id     = "acme"
  project_id = "web"
  env_id     = harness_platform_environment.staging.id

  clusters {
    identifier       = "west"
    name             = "West"
    agent_identifier = "staging_agent"
    scope            = "PROJECT"
  }
}
