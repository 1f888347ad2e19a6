resource "harness_platform_secret_text" "elasticsearch_password" {
  identifier                = "elasticsearch_password"
  name                      = "Elasticsearch password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_elasticsearch" "logs" {
  identifier = "logs"
  name       = "Logs"
  org_id     = "acme"
  project_id = "web"
  url        = "https://logs.example.com:9200/"

  username_password {
    username     = "delivery"
    password_ref = harness_platform_secret_text.elasticsearch_password.id
  }
}
