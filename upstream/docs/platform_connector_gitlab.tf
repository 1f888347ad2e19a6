resource "harness_platform_connector_gitlab" "gitlab" {
  identifier      = "gitlab"
  name            = "GitLab"
  org_id          = "acme"
  project_id      = "web"
  url             = "https://gitlab.com/acme"
  connection_type = "Account"
  validation_repo = "storefront"

  credentials {
    http {
      username  = "acme-bot"
      token_ref = "org.gitlab_token"
    }
  }

  api_authentication {
    token_ref = "org.gitlab_token"
  }
}
