resource "harness_platform_secret_file" "deploy_key" {
  identifier                = "deploy_key"
  name                      = "Deploy key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  file_path                 = "files/deploy-key.txt"
}
