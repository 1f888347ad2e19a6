resource "harness_platform_secret_text" "bitbucket_oauth" {
  identifier                = "bitbucket_oauth"
  name                      = "Bitbucket OAuth secret"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_provider" "bitbucket" {
  identifier = "bitbucket"
  name       = "Bitbucket"

  spec {
    type               = "BITBUCKET_SERVER"
    domain             = "https://git.example.com"
    client_id          = "harness"
    client_secret_ref  = "account.${harness_platform_secret_text.bitbucket_oauth.id}"
    secret_manager_ref = "account.harnessSecretManager"
    delegate_selectors = ["datacenter"]
  }
}
