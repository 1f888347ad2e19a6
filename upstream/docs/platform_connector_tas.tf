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
      password_ref = "org.tanzu_password"
    }
  }
}
