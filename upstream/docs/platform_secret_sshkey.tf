resource "harness_platform_secret_file" "deploy_key" {
  identifier                = "deploy_key"
  name                      = "Deploy key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  file_path                 = "files/deploy-key.txt"
}

resource "harness_platform_secret_sshkey" "web_hosts_ssh" {
  identifier = "web_hosts_ssh"
  name       = "SSH to the web hosts"
  org_id     = "acme"
  project_id = "web"
  port       = 22

  ssh {
    credential_type = "KeyReference"

    sshkey_reference_credential {
      user_name = "deploy"
      key       = harness_platform_secret_file.deploy_key.id
    }
  }
}
