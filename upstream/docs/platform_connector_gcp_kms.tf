resource "harness_platform_connector_gcp_kms" "cloud_kms" {
  identifier     = "cloud_kms"
  name           = "Google Cloud KMS"
  org_id         = "acme"
  project_id     = "web"
  gcp_project_id = "acme-web"
  region         = "europe-west1"
  key_ring       = "delivery"
  key_name       = "secrets"

  manual {
    credentials        = "org.gcp_key_file"
    delegate_selectors = ["gcp-prod"]
  }
}
