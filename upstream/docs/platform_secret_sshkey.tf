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
      key       = "deploy_key"
    }
  }
}
