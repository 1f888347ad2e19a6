resource "harness_platform_dashboard_folders" "delivery" {
  name = "Delivery"
}
