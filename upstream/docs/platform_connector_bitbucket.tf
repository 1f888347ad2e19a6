resource "harness_platform_secret_sshkey" "bitbucket_ssh" {
  identifier = "bitbucket_ssh"
  name       = "SSH to Bitbucket"
  org_id     = "acme"
  project_id = "web"

  ssh {
    credential_type = "KeyPath"

    sshkey_path_credential {
      user_name = "git"
      key_path  = "/etc/delegate/bitbucket"
    }
  }
}

resource "harness_platform_secret_text" "bitbucket_token" {
  identifier                = "bitbucket_token"
  name                      = "Bitbucket token"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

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
      ssh_key_ref = harness_platform_secret_sshkey.bitbucket_ssh.id
    }
  }

  api_authentication {
    auth_type = "AccessToken"
    token_ref = harness_platform_secret_text.bitbucket_token.id
  }
}
