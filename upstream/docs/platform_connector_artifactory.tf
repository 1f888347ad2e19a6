resource "harness_platform_secret_text" "artifactory_password" {
  identifier                = "artifactory_password"
  name                      = "Artifactory password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_artifactory" "artifactory" {
  identifier = "artifactory"
  name       = "Artifactory"
  org_id     = "acme"
  project_id = "web"
  url        = "https://artifacts.example.com/artifactory"

  credentials {
    username     = "delivery"
    password_ref = harness_platform_secret_text.artifactory_password.id
  }
}
