resource "harness_autostopping_azure_proxy" "staging" {
  name                              = "staging-proxy"
  cloud_connector_id                = "azure_staging"
  region                            = "westeurope"
  resource_group                    = "staging"
  vpc                               = "staging-network"
  subnet_id                         = "staging-edge"
  machine_type                      = "Standard_D2s_v3"
  keypair                           = "staging-ssh"
  api_key                           = "replace-with-an-api-key"
  delete_cloud_resources_on_destroy = true
}
