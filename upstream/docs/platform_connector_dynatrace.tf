resource "harness_platform_secret_text" "dynatrace_token" {
  identifier                = "dynatrace_token"
  name                      = "Dynatrace token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_dynatrace" "dynatrace" {
  identifier    = "dynatrace"
  name          = "Dynatrace"
  org_id        = "acme"
  project_id    = "web"
  url           = "https://dynatrace.example.com/"
  api_token_ref = harness_platform_secret_text.dynatrace_token.id
}
