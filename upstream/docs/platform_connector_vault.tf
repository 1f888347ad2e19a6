resource "harness_platform_secret_text" "vault_secret_id" {
  identifier                = "vault_secret_id"
  name                      = "Vault secret ID"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_vault" "vault" {
  identifier               = "vault"
  name                     = "Vault"
  org_id                   = "acme"
  project_id               = "web"
  vault_url                = "https://vault.example.com"
  base_path                = "web"
  secret_engine_name       = "secret"
  secret_engine_version    = 2
  access_type              = "APP_ROLE"
  app_role_id              = "web-delivery"
  secret_id                = harness_platform_secret_text.vault_secret_id.id
  renewal_interval_minutes = 30
  delegate_selectors       = ["datacenter"]
}
