resource "harness_platform_connector_nexus" "nexus" {
  identifier = "nexus"
  name       = "Nexus"
  org_id     = "acme"
  project_id = "web"
  url        = "https://nexus.example.com"
  version    = "3.x"

  credentials {
    username     = "delivery"
    password_ref = "org.nexus_password"
  }
}
