resource "harness_platform_roles" "deployer" {
  identifier           = "deployer"
  name                 = "Deployer"
  org_id               = "acme"
  project_id           = "web"
  permissions          = ["core_pipeline_view", "core_pipeline_execute"]
  allowed_scope_levels = ["project"]
}
