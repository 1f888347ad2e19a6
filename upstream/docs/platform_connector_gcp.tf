resource "harness_platform_secret_file" "gcp_key_file" {
  identifier                = "gcp_key_file"
  name                      = "Google Cloud key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  file_path                 = "files/gcp-key.json"
}

resource "harness_platform_connector_gcp" "gcp_prod" {
  identifier = "gcp_prod"
  name       = "Google Cloud production"
  org_id     = "acme"
  project_id = "web"

  manual {
    secret_key_ref = harness_platform_secret_file.gcp_key_file.id
  }
}
