resource "harness_autostopping_aws_alb" "staging" {
  name                              = "staging-alb"
  cloud_connector_id                = "aws_staging"
  region                            = "eu-west-1"
  vpc                               = "vpc-0a1b2c3d"
  security_groups                   = ["sg-0a1b2c3d"]
  delete_cloud_resources_on_destroy = true
}

resource "harness_autostopping_rule_scale_group" "workers" {
  name               = "staging-workers"
  cloud_connector_id = "aws_staging"

  scale_group {
    id        = "arn:aws:autoscaling:eu-west-1:111122223333:autoScalingGroup:workers"
    name      = "workers"
    region    = "eu-west-1"
    desired   = 2
    min       = 1
    max       = 4
    on_demand = 1
  }

  http {
    proxy_id = harness_autostopping_aws_alb.staging.identifier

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
}
