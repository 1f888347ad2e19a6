resource "harness_platform_notification_rule" "low_budget" {
  identifier = "low_budget"
  org_id     = "acme"
  project_id = "web"

  request {
    name = "Low error budget"
    type = "ServiceLevelObjective"

    conditions {
      type = "ErrorBudgetRemainingPercentage"
      spec = jsonencode({ threshold = 20 })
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
  }
}

resource "harness_platform_slo" "cart_latency" {
  identifier = "cart_latency"
  org_id     = "acme"
  project_id = "web"

  request {
    name              = "Cart latency"
    type              = "Simple"
    user_journey_refs = ["checkout"]
    spec = jsonencode({
      monitoredServiceRef = harness_platform_monitored_service.cart_production.id
      healthSourceRef     = "prometheus"
      serviceLevelIndicators = [{
        type = "Window"
        spec = {
          type               = "Threshold"
          sliMissingDataType = "Good"
          spec               = { metric1 = "latency", thresholdType = "<", thresholdValue = 0.3 }
        }
      }]
    })

    slo_target {
      type                  = "Rolling"
      slo_target_percentage = 99.5
      spec                  = jsonencode({ periodLength = "28d" })
    }

    notification_rule_refs {
      notification_rule_ref = harness_platform_notification_rule.low_budget.id
      enabled               = true
    }
  }
}
