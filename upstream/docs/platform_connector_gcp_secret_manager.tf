resource "harness_platform_connector_gcp_secret_manager" "google_secrets" {
  identifier         = "google_secrets"
  name               = "Google Secret Manager"
  org_id             = "acme"
  project_id         = "web"
  credentials_ref    = "org.gcp_key_file"
  delegate_selectors = ["gcp-prod"]
}
