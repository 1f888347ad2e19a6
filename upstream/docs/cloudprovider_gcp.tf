resource "harness_application" "shop" {
  name = "shop"
}

resource "harness_environment" "staging" {
  app_id = harness_application.shop.id
  name   = "staging"
  type   = "NON_PROD"
}

resource "harness_cloudprovider_gcp" "staging" {
  name               = "gcp-staging"
  delegate_selectors = ["gke-staging"]

  usage_scope {
    application_id = harness_application.shop.id
    environment_id = harness_environment.staging.id
  }
}
