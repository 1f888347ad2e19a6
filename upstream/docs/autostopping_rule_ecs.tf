resource "harness_autostopping_aws_alb" "staging" {
  name                              = "staging-alb"
  cloud_connector_id                = "aws_staging"
  region                            = "eu-west-1"
  vpc                               = "vpc-0a1b2c3d"
  security_groups                   = ["sg-0a1b2c3d"]
  delete_cloud_resources_on_destroy = true
}

resource "harness_autostopping_rule_ecs" "cart" {
  name               = "staging-cart"
  cloud_connector_id = "aws_staging"
  custom_domains     = ["cart.staging.example.com"]

  container {
    cluster = "staging"
    service = "cart"
    region  = "eu-west-1"
  }

  http {
    proxy_id = harness_autostopping_aws_alb.staging.identifier
  }
}
