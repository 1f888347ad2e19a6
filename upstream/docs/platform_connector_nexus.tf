resource "harness_platform_secret_text" "nexus_password" {
  identifier                = "nexus_password"
  name                      = "Nexus password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_nexus" "nexus" {
  identifier = "nexus"
  name       = "Nexus"
  org_id     = "acme"
  project_id = "web"
  url        = "https://nexus.example.com"
  version    = "3.x"

  credentials {
    username     = "delivery"
    password_ref = harness_platform_secret_text.nexus_password.id
  }
}
