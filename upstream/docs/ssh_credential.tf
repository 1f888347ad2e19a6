resource "harness_ssh_credential" "hosts" {
  name = "linux-hosts"

  ssh_authentication {
    username = "deployer"
    port     = 22

    ssh_key_file {
      path = "/etc/harness/keys/deployer"
    }
  }

  usage_scope {
    environment_filter_type = "NON_PRODUCTION_ENVIRONMENTS"
  }
}
