resource "harness_platform_connector_jira" "jira" {
  identifier = "jira"
  name       = "Jira"
  org_id     = "acme"
  project_id = "web"
  url        = "https://jira.example.com"

  auth {
    auth_type = "PersonalAccessToken"

    personal_access_token {
      pat_ref = "org.jira_token"
    }
  }
}
