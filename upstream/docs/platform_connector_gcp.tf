resource "harness_platform_connector_gcp" "gcp_prod" {
  identifier = "gcp_prod"
  name       = "Google Cloud production"
  org_id     = "acme"
  project_id = "web"

  manual {
    secret_key_ref = "org.gcp_key_file"
  }
}
