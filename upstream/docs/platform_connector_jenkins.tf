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
      password_ref = "org.jenkins_api_token"
    }
  }
}
