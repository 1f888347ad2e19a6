resource "harness_fme_environment" "production" {
  org_id     = "acme"
  project_id = "web"
  name       = "Production"
  production = true

  change_permissions {
    allow_kills              = true
    are_approvals_required   = true
    are_approvers_restricted = true

    approvers {
      id   = "release_managers"
      type = "group"
    }
  }
}
