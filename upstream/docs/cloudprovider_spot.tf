resource "harness_encrypted_text" "spot" {
  name              = "spot-token"
  secret_manager_id = "emulated"
  value             = "replace-me"
}

resource "harness_cloudprovider_spot" "main" {
  name              = "spot-main"
  account_id        = "act-00000000"
  token_secret_name = harness_encrypted_text.spot.name
}
