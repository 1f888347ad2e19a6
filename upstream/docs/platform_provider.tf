resource "harness_platform_provider" "bitbucket" {
  identifier = "bitbucket"
  name       = "Bitbucket"

  spec {
    type               = "BITBUCKET_SERVER"
    domain             = "https://git.example.com"
    client_id          = "harness"
    client_secret_ref  = "account.bitbucket_oauth"
    secret_manager_ref = "account.harnessSecretManager"
    delegate_selectors = ["datacenter"]
  }
}
