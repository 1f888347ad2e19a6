resource "harness_platform_secret_text" "registry_token" {
  identifier                = "registry_token"
  name                      = "Registry token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_oci_helm" "oci_charts" {
  identifier = "oci_charts"
  name       = "Charts in the registry"
  org_id     = "acme"
  project_id = "web"
  url        = "oci://registry.example.com/charts"

  credentials {
    username     = "delivery"
    password_ref = harness_platform_secret_text.registry_token.id
  }
}
