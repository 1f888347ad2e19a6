resource "harness_platform_secret_file" "gcp_key_file" {
  identifier                = "gcp_key_file"
  name                      = "Google Cloud key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  file_path                 = "files/gcp-key.json"
}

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
    credentials        = harness_platform_secret_file.gcp_key_file.id
    delegate_selectors = ["gcp-prod"]
  }
}
