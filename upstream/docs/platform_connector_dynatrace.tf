resource "harness_platform_connector_dynatrace" "dynatrace" {
  identifier    = "dynatrace"
  name          = "Dynatrace"
  org_id        = "acme"
  project_id    = "web"
  url           = "https://dynatrace.example.com/"
  api_token_ref = "org.dynatrace_token"
}
