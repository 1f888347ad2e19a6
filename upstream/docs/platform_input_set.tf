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

resource "harness_platform_input_set" "long_soak" {
  identifier  = "long_soak"
  name        = "Long soak"
  org_id      = "acme"
  project_id  = "web"
  pipeline_id = harness_platform_pipeline.release.id

  yaml = <<-EOT
    inputSet:
      identifier: long_soak
      name: Long soak
      orgIdentifier: acme
      projectIdentifier: web
      pipeline:
        identifier: release
        stages:
          - stage:
              identifier: soak
              type: Custom
              spec:
                execution:
                  steps:
                    - step:
                        identifier: wait
                        type: Wait
                        spec:
                          duration: 2h
  EOT
}
