resource "harness_platform_secret_text" "charts_password" {
  identifier                = "charts_password"
  name                      = "Chart repository password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_helm" "charts" {
  identifier = "charts"
  name       = "Chart repository"
  org_id     = "acme"
  project_id = "web"
  url        = "https://charts.example.com"

  credentials {
    username     = "delivery"
    password_ref = harness_platform_secret_text.charts_password.id
  }
}
