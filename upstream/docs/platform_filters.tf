resource "harness_platform_filters" "payment_connectors" {
  identifier        = "payment_connectors"
  name              = "Connectors of the payments team"
  org_id            = "acme"
  project_id        = "web"
  type              = "Connector"
  filter_visibility = "EveryOne"

  filter_properties {
    filter_type = "Connector"
    tags        = ["team:payments"]
  }
}
