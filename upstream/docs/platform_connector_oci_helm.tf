resource "harness_platform_connector_oci_helm" "oci_charts" {
  identifier = "oci_charts"
  name       = "Charts in the registry"
  org_id     = "acme"
  project_id = "web"
  url        = "oci://registry.example.com/charts"

  credentials {
    username     = "delivery"
    password_ref = "registry_token"
  }
}
