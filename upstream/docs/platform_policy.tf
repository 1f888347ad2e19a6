resource "harness_platform_policy" "described" {
  identifier = "described"
  name       = "Pipelines are described"
  org_id     = "acme"
  project_id = "web"
  rego       = <<-EOT
    package pipeline

    deny["Say what the pipeline is for."] {
      not input.pipeline.description
    }
  EOT
}
