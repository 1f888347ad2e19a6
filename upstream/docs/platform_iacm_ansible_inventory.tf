resource "harness_platform_iacm_ansible_inventory" "staging" {
  identifier = "staging"
  name       = "Staging"
  org_id     = "acme"
  project_id = "web"
  type       = "manual"

  groups {
    identifier = "web"
    name       = "Web servers"
    hosts      = ["web1.example.com", "web2.example.com"]
  }

  vars {
    key        = "ansible_user"
    value      = "deploy"
    value_type = "string"
  }
}
