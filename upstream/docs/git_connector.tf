resource "harness_encrypted_text" "git" {
  name              = "git-token"
  secret_manager_id = "emulated"
  value             = "replace-me"
}

resource "harness_git_connector" "config" {
  name               = "shop-config"
  url                = "https://git.example.com/acme/shop-config.git"
  url_type           = "REPO"
  branch             = "main"
  username           = "deployer"
  password_secret_id = harness_encrypted_text.git.id
}
