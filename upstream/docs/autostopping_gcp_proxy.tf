resource "harness_autostopping_gcp_proxy" "staging" {
  name                              = "staging-proxy"
  cloud_connector_id                = "gcp_staging"
  region                            = "europe-west1"
  zone                              = "europe-west1-b"
  vpc                               = "staging"
  subnet_id                         = "staging-edge"
  machine_type                      = "e2-small"
  api_key                           = "replace-with-an-api-key"
  delete_cloud_resources_on_destroy = true
}
