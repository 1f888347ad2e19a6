resource "harness_platform_secret_text" "github_token" {
  identifier                = "github_token"
  name                      = "GitHub token"
  org_id                    = "acme"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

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
      token_ref = "org.${harness_platform_secret_text.github_token.id}"
    }
  }

  api_authentication {
    token_ref = "org.${harness_platform_secret_text.github_token.id}"
  }
}
