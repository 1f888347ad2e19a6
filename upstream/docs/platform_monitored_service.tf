resource "harness_platform_notification_rule" "poor_health" {
  identifier = "poor_health"
  org_id     = "acme"
  project_id = "web"

  request {
    name = "Poor health"
    type = "MonitoredService"

    conditions {
      type = "HealthScore"
      spec = jsonencode({ threshold = 50, period = "15m" })
    }

    notification_method {
      type = "Email"
      spec = jsonencode({ recipients = ["oncall@example.com"] })
    }
  }
}

resource "harness_platform_monitored_service" "cart_production" {
  identifier = "cart_production"
  org_id     = "acme"
  project_id = "web"

  request {
    name            = "Cart in production"
    type            = "Application"
    service_ref     = "cart"
    environment_ref = "production"

    health_sources {
      identifier = "prometheus"
      name       = "Prometheus"
      type       = "Prometheus"
      spec = jsonencode({
        connectorRef = "prometheus"
        metricDefinitions = [{
          identifier    = "latency"
          metricName    = "Latency"
          groupName     = "Requests"
          query         = "avg(request_seconds)"
          isManualQuery = true
          sli           = { enabled = true }
        }]
      })
    }

    change_sources {
      identifier = "releases"
      name       = "Releases"
      type       = "CustomDeploy"
      category   = "Deployment"
      enabled    = true
      spec       = jsonencode({ type = "Deployment" })
    }

    notification_rule_refs {
      notification_rule_ref = harness_platform_notification_rule.poor_health.id
      enabled               = true
    }
  }
}
