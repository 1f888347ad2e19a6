resource "harness_encrypted_text" "tanzu" {
  name              = "tanzu-password"
  secret_manager_id = "emulated"
  value             = "replace-me"
}

resource "harness_cloudprovider_tanzu" "main" {
  name                 = "tanzu-main"
  endpoint             = "api.sys.example.com"
  username             = "deployer"
  password_secret_name = harness_encrypted_text.tanzu.name
}
