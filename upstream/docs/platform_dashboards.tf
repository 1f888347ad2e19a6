resource "harness_platform_dashboard_folder" "delivery" {
  name = "Delivery"
}

resource "harness_platform_dashboards" "releases" {
  dashboard_id        = "1"
  resource_identifier = harness_platform_dashboard_folder.delivery.id
  title               = "Storefront releases"
  description         = "How often we ship, and how often it fails"
}
