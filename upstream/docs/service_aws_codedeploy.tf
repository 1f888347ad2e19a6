resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_service_aws_codedeploy" "invoicing" {
  app_id = harness_application.shop.id
  name   = "invoicing"

  variable {
    name  = "bundle_type"
    value = "zip"
    type  = "TEXT"
  }
}
