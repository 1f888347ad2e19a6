resource "harness_platform_dashboard_folder" "delivery" {
  name = "Delivery"
}
