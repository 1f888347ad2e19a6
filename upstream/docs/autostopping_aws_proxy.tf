resource "harness_autostopping_aws_proxy" "staging" {
  name                              = "staging-proxy"
  cloud_connector_id                = "aws_staging"
  region                            = "eu-west-1"
  vpc                               = "vpc-0a1b2c3d"
  security_groups                   = ["sg-0a1b2c3d"]
  machine_type                      = "t3.medium"
  api_key                           = "replace-with-an-api-key"
  delete_cloud_resources_on_destroy = true
}
