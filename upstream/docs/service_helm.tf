resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_helm" "catalog" {
  app_id = harness_application.shop.id
  name   = "catalog"

  variable {
    name  = "chart_version"
    value = "2.4.0"
    type  = "TEXT"
  }
}
