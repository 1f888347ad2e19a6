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

resource "harness_autostopping_rule_rds" "orders" {
  name               = "staging-orders"
  cloud_connector_id = "aws_staging"

  database {
    id     = "orders"
    region = "eu-west-1"
  }

  tcp {
    proxy_id = harness_autostopping_aws_proxy.staging.identifier

    forward_rule {
      port = 5432
    }
  }
}
