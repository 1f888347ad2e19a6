resource "harness_autostopping_azure_gateway" "staging" {
  name                              = "staging-gateway"
  cloud_connector_id                = "azure_staging"
  region                            = "westeurope"
  resource_group                    = "staging"
  vpc                               = "staging-network"
  subnet_id                         = "staging-edge"
  azure_func_region                 = "westeurope"
  frontend_ip                       = "staging-public-ip"
  sku_size                          = "sku2"
  delete_cloud_resources_on_destroy = true
}
