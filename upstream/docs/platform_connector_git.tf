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
      password_ref = "org.git_password"
    }
  }
}
