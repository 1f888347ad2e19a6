resource "harness_platform_connector_bitbucket" "bitbucket" {
  identifier      = "bitbucket"
  name            = "Bitbucket"
  org_id          = "acme"
  project_id      = "web"
  url             = "https://bitbucket.org/acme"
  connection_type = "Account"
  validation_repo = "storefront"

  credentials {
    ssh {
      ssh_key_ref = "org.bitbucket_ssh"
    }
  }

  api_authentication {
    auth_type = "AccessToken"
    token_ref = "org.bitbucket_token"
  }
}
