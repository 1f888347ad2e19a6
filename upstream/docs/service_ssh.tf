resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_ssh" "ledger" {
  app_id        = harness_application.shop.id
  name          = "ledger"
  artifact_type = "JAR"

  variable {
    name  = "heap_size"
    value = "2g"
    type  = "TEXT"
  }
}
