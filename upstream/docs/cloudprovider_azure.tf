resource "harness_encrypted_text" "azure" {
  name              = "azure-client-secret"
  secret_manager_id = "emulated"
  value             = "replace-me"
}

resource "harness_cloudprovider_azure" "main" {
  name      = "azure-main"
  client_id = "00000000-0000-0000-0000-000000000001"
  tenant_id = "00000000-0000-0000-0000-000000000002"
  key       = harness_encrypted_text.azure.name
}
