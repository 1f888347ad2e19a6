resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_kubernetes" "checkout" {
  app_id       = harness_application.shop.id
  name         = "checkout"
  helm_version = "V3"

  variable {
    name  = "replicas"
    value = "3"
    type  = "TEXT"
  }

  variable {
    name  = "payment_key"
    value = "payment-gateway-key"
    type  = "ENCRYPTED_TEXT"
  }
}
