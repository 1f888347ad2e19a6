resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_winrm" "back_office" {
  app_id        = harness_application.shop.id
  name          = "back-office"
  artifact_type = "IIS"

  variable {
    name  = "app_pool"
    value = "BackOffice"
    type  = "TEXT"
  }
}
