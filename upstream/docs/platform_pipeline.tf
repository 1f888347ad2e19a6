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
                        duration: <+input>
  EOT
}
