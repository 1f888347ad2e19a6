resource "harness_platform_secret_text" "appdynamics_secret" {
  identifier                = "appdynamics_secret"
  name                      = "AppDynamics client secret"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_appdynamics" "appdynamics" {
  identifier   = "appdynamics"
  name         = "AppDynamics"
  org_id       = "acme"
  project_id   = "web"
  url          = "https://appdynamics.example.com/controller"
  account_name = "acme"

  api_token {
    client_id         = "delivery"
    client_secret_ref = harness_platform_secret_text.appdynamics_secret.id
  }
}
