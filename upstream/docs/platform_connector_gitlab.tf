resource "harness_platform_secret_text" "gitlab_token" {
  identifier                = "gitlab_token"
  name                      = "GitLab token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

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
      token_ref = harness_platform_secret_text.gitlab_token.id
    }
  }

  api_authentication {
    token_ref = harness_platform_secret_text.gitlab_token.id
  }
}
