resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_encrypted_text" "payment_key" {
  name              = "payment-gateway-key"
  secret_manager_id = "emulated"
  value             = "replace-me"

  usage_scope {
    application_id          = harness_application.shop.id
    environment_filter_type = "PRODUCTION_ENVIRONMENTS"
  }
}
