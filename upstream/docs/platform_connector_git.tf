resource "harness_platform_secret_text" "git_password" {
  identifier                = "git_password"
  name                      = "Git password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_git" "manifests" {
  identifier      = "manifests"
  name            = "Manifests"
  org_id          = "acme"
  project_id      = "web"
  url             = "https://git.example.com/web/manifests.git"
  connection_type = "Repo"

  credentials {
    http {
      username     = "delivery"
      password_ref = harness_platform_secret_text.git_password.id
    }
  }
}
