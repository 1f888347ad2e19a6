resource "harness_platform_secret_text" "azure_client_secret" {
  identifier                = "azure_client_secret"
  name                      = "Azure client secret"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_azure_key_vault" "key_vault" {
  identifier   = "key_vault"
  name         = "Azure Key Vault"
  org_id       = "acme"
  project_id   = "web"
  vault_name   = "acme-web"
  subscription = "00000000-0000-0000-0000-000000000003"
  tenant_id    = "00000000-0000-0000-0000-000000000002"
  client_id    = "00000000-0000-0000-0000-000000000001"
  secret_key   = harness_platform_secret_text.azure_client_secret.id
}
