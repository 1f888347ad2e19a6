resource "harness_platform_connector_github" "github" {
  identifier      = "github"
  name            = "GitHub"
  org_id          = "acme"
  project_id      = "web"
  url             = "https://github.com/acme"
  connection_type = "Account"
  validation_repo = "storefront"

  credentials {
    http {
      username  = "acme-bot"
      token_ref = "org.github_token"
    }
  }

  api_authentication {
    token_ref = "org.github_token"
  }
}
