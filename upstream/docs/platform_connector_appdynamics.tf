resource "harness_platform_connector_appdynamics" "appdynamics" {
  identifier   = "appdynamics"
  name         = "AppDynamics"
  org_id       = "acme"
  project_id   = "web"
  url          = "https://appdynamics.example.com/controller"
  account_name = "acme"

  api_token {
    client_id         = "delivery"
    client_secret_ref = "org.appdynamics_secret"
  }
}
