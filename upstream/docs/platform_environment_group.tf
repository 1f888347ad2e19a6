resource "harness_platform_environment" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "PreProduction"
}

resource "harness_platform_environment_group" "rehearsal" {
  identifier = "rehearsal"
  org_id     = "acme"
  project_id = "web"

  yaml = <<-EOT
    environmentGroup:
      identifier: rehearsal
      name: Rehearsal
      orgIdentifier: acme
      projectIdentifier: web
      envIdentifiers:
        - ${harness_platform_environment.staging.id}
  EOT
}
