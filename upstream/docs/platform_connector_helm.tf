resource "harness_platform_connector_helm" "charts" {
  identifier = "charts"
  name       = "Chart repository"
  org_id     = "acme"
  project_id = "web"
  url        = "https://charts.example.com"

  credentials {
    username     = "delivery"
    password_ref = "org.charts_password"
  }
}
