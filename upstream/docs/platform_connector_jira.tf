resource "harness_platform_secret_text" "jira_token" {
  identifier                = "jira_token"
  name                      = "Jira token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_jira" "jira" {
  identifier = "jira"
  name       = "Jira"
  org_id     = "acme"
  project_id = "web"
  url        = "https://jira.example.com"

  auth {
    auth_type = "PersonalAccessToken"

    personal_access_token {
      pat_ref = harness_platform_secret_text.jira_token.id
    }
  }
}
