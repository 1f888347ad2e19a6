resource "harness_platform_connector_elasticsearch" "logs" {
  identifier = "logs"
  name       = "Logs"
  org_id     = "acme"
  project_id = "web"
  url        = "https://logs.example.com:9200/"

  username_password {
    username     = "delivery"
    password_ref = "org.elasticsearch_password"
  }
}
