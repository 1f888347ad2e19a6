resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_tanzu" "loyalty" {
  app_id = harness_application.shop.id
  name   = "loyalty"

  variable {
    name  = "instances"
    value = "2"
    type  = "TEXT"
  }
}
