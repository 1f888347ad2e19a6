resource "harness_platform_pipeline" "release" {
  identifier = "release"
  name       = "Release"
  org_id     = "acme"
  project_id = "web"

  yaml = <<-EOT
    pipeline:
      identifier: release
      name: Release
      orgIdentifier: acme
      projectIdentifier: web
      stages:
        - stage:
            identifier: soak
            name: Soak
            type: Custom
            spec:
              execution:
                steps:
                  - step:
                      identifier: wait
                      name: Wait
                      type: Wait
                      spec:
                        duration: 10m
  EOT
}

resource "harness_platform_triggers" "nightly" {
  identifier = "nightly"
  name       = "Nightly"
  org_id     = "acme"
  project_id = "web"
  target_id  = harness_platform_pipeline.release.id

  yaml = <<-EOT
    trigger:
      identifier: nightly
      name: Nightly
      enabled: true
      orgIdentifier: acme
      projectIdentifier: web
      pipelineIdentifier: release
      source:
        type: Scheduled
        spec:
          type: Cron
          spec:
            expression: 30 2 * * *
  EOT
}
