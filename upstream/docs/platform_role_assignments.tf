resource "harness_platform_usergroup" "developers" {
  identifier = "developers"
  name       = "Developers"
  org_id     = "acme"
  project_id = "web"
}

resource "harness_platform_role_assignments" "developers_view" {
  org_id                    = "acme"
  project_id                = "web"
  role_identifier           = "_project_viewer"
  resource_group_identifier = "_all_project_level_resources"

  principal {
    type       = "USER_GROUP"
    identifier = harness_platform_usergroup.developers.identifier
  }
}
