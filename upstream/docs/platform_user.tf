resource "harness_platform_user" "auditor" {
  email       = "auditor@example.com"
  org_id      = "acme"
  project_id  = "web"
  user_groups = ["_project_all_users"]

  role_bindings {
    role_identifier           = "_project_viewer"
    resource_group_identifier = "_all_project_level_resources"
    managed_role              = true
  }
}
