resource "harness_platform_connector_prometheus" "prometheus" {
  identifier         = "prometheus"
  name               = "Prometheus"
  org_id             = "acme"
  project_id         = "web"
  url                = "http://prometheus.monitoring:9090/"
  delegate_selectors = ["prod-cluster"]
}
