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
      password_ref = "org.service_now_password"
    }
  }
}
