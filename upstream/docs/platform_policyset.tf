resource "harness_platform_policy" "owned" {
  identifier = "owned"
  name       = "Pipelines have an owner"
  org_id     = "acme"
  project_id = "web"
  rego       = <<-EOT
    package pipeline

    deny["Add an owner tag."] {
      not input.pipeline.tags.owner
    }
  EOT
}

resource "harness_platform_policyset" "on_save" {
  identifier = "on_save"
  name       = "Checks on save"
  org_id     = "acme"
  project_id = "web"
  type       = "pipeline"
  action     = "onsave"
  enabled    = true

  policy_references {
    identifier = harness_platform_policy.owned.identifier
    severity   = "error"
  }
}
