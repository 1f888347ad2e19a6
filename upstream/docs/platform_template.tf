resource "harness_platform_template" "cool_down" {
  identifier = "cool_down"
  name       = "Cool down"
  version    = "v1"
  is_stable  = true
  org_id     = "acme"
  project_id = "web"

  template_yaml = <<-EOT
    template:
      identifier: cool_down
      name: Cool down
      versionLabel: v1
      orgIdentifier: acme
      projectIdentifier: web
      type: Step
      spec:
        type: Wait
        spec:
          duration: 5m
  EOT
}
