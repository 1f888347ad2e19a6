resource "harness_platform_template_filters" "approved" {
  identifier        = "approved"
  name              = "Approved templates"
  org_id            = "acme"
  project_id        = "web"
  type              = "Template"
  filter_visibility = "EveryOne"

  filter_properties {
    filter_type = "Template"
    tags        = ["review:approved"]
  }
}
