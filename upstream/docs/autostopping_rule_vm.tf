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

resource "harness_autostopping_rule_vm" "web" {
  name               = "staging-web"
  cloud_connector_id = "aws_staging"
  idle_time_mins     = 30

  filter {
    regions = ["eu-west-1"]

    tags {
      key   = "app"
      value = "web"
    }
  }

  http {
    proxy_id = harness_autostopping_aws_proxy.staging.identifier

    routing {
      source_protocol = "https"
      source_port     = 443
      target_protocol = "http"
      target_port     = 8080
      action          = "forward"
    }

    health {
      protocol = "http"
      port     = 8080
      path     = "/healthz"
    }
  }

  tcp {
    proxy_id = harness_autostopping_aws_proxy.staging.identifier

    ssh {
      port = 22
    }
  }
}
