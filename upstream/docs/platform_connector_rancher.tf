resource "harness_platform_connector_rancher" "rancher" {
  identifier  = "rancher"
  name        = "Rancher"
  org_id      = "acme"
  project_id  = "web"
  rancher_url = "https://rancher.example.com"

  bearer_token {
    bearer_token_ref = "org.rancher_token"
  }
}
