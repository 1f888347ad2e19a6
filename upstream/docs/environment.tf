resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_environment" "staging" {
  app_id = harness_application.shop.id
  name   = "staging"
  type   = "NON_PROD"

  variable_override {
    name  = "log_level"
    value = "debug"
    type  = "TEXT"
  }
}
