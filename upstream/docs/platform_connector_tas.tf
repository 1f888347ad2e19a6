resource "harness_platform_secret_text" "tanzu_password" {
  identifier                = "tanzu_password"
  name                      = "Tanzu password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_tas" "tanzu" {
  identifier = "tanzu"
  name       = "Tanzu"
  org_id     = "acme"
  project_id = "web"

  credentials {
    type = "ManualConfig"

    tas_manual_details {
      endpoint_url = "https://api.sys.example.com"
      username     = "delivery"
      password_ref = harness_platform_secret_text.tanzu_password.id
    }
  }
}
