resource "harness_platform_gitops_filters" "unwell" {
  identifier = "unwell"
  name       = "Applications that need a look"
  org_id     = "acme"
  project_id = "web"
  type       = "APPLICATION"

  filter_properties = jsonencode({
    healthStatus = ["Degraded", "Missing"]
  })
}
