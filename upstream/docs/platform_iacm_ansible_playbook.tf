resource "harness_platform_iacm_ansible_playbook" "web_servers" {
  identifier           = "web_servers"
  name                 = "Web servers"
  org_id               = "acme"
  project_id           = "web"
  repository           = "infrastructure"
  repository_connector = "org.github"
  repository_branch    = "main"
  repository_path      = "ansible/web.yml"

  vars {
    key        = "http_port"
    value      = "8080"
    value_type = "string"
  }
}
