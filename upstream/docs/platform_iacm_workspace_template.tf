resource "harness_platform_workspace" "network" {
  identifier           = "network"
  name                 = "Network"
  org_id               = "acme"
  project_id           = "web"
  provisioner_type     = "opentofu"
  provisioner_version  = "1.9.0"
  repository           = "infrastructure"
  repository_connector = "org.github"
  repository_branch    = "main"
  repository_path      = "network"
}

resource "harness_platform_iacm_workspace_template" "network" {
  org_id       = "acme"
  project_id   = "web"
  workspace_id = harness_platform_workspace.network.id
  template_id  = "standard_workspace"
  version      = "v2"
}
