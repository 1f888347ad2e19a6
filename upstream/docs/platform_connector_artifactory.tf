resource "harness_platform_connector_artifactory" "artifactory" {
  identifier = "artifactory"
  name       = "Artifactory"
  org_id     = "acme"
  project_id = "web"
  url        = "https://artifacts.example.com/artifactory"

  credentials {
    username     = "delivery"
    password_ref = "org.artifactory_password"
  }
}
