resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_ami" "image_resizer" {
  app_id = harness_application.shop.id
  name   = "image-resizer"

  variable {
    name  = "instance_type"
    value = "t3.small"
    type  = "TEXT"
  }
}
