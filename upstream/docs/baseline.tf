resource "harness_platform_organization" "acme" {
  identifier = "acme"
  name       = "Acme"
}

resource "harness_platform_project" "web" {
  identifier = "web"
  name       = "Web"
  org_id     = harness_platform_organization.acme.id
}
