resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_aws_lambda" "thumbnails" {
  app_id = harness_application.shop.id
  name   = "thumbnails"

  variable {
    name  = "memory_mb"
    value = "512"
    type  = "TEXT"
  }
}
