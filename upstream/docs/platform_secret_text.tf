resource "harness_platform_secret_text" "registry_token" {
  identifier                = "registry_token"
  name                      = "Registry token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}
