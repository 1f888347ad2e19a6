resource "harness_platform_secret_text" "service_now_password" {
  identifier                = "service_now_password"
  name                      = "ServiceNow password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_service_now" "service_now" {
  identifier      = "service_now"
  name            = "ServiceNow"
  org_id          = "acme"
  project_id      = "web"
  service_now_url = "https://tickets.example.com"

  auth {
    auth_type = "UsernamePassword"

    username_password {
      username     = "delivery"
      password_ref = harness_platform_secret_text.service_now_password.id
    }
  }
}
