resource "harness_platform_secret_text" "jenkins_api_token" {
  identifier                = "jenkins_api_token"
  name                      = "Jenkins API token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_jenkins" "jenkins" {
  identifier  = "jenkins"
  name        = "Jenkins"
  org_id      = "acme"
  project_id  = "web"
  jenkins_url = "https://jenkins.example.com"

  auth {
    type = "UsernamePassword"

    jenkins_user_name_password {
      username     = "delivery"
      password_ref = harness_platform_secret_text.jenkins_api_token.id
    }
  }
}
