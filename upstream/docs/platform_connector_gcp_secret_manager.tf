resource "harness_platform_secret_file" "gcp_key_file" {
  identifier                = "gcp_key_file"
  name                      = "Google Cloud key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  file_path                 = "files/gcp-key.json"
}

resource "harness_platform_connector_gcp_secret_manager" "google_secrets" {
  identifier         = "google_secrets"
  name               = "Google Secret Manager"
  org_id             = "acme"
  project_id         = "web"
  credentials_ref    = harness_platform_secret_file.gcp_key_file.id
  delegate_selectors = ["gcp-prod"]
}
