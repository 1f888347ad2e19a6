resource "harness_fme_environment" "staging" {
  org_id     = "acme"
  project_id = "web"
  name       = "Staging"
}

resource "harness_fme_traffic_type" "customer" {
  org_id     = "acme"
  project_id = "web"
  name       = "customer"
}

resource "harness_fme_feature_flag" "checkout" {
  org_id          = "acme"
  project_id      = "web"
  traffic_type_id = harness_fme_traffic_type.customer.id
  name            = "one_page_checkout"
  description     = "Checkout on a single page"
  tags            = ["payments"]
}

resource "harness_fme_feature_flag_definition" "checkout" {
  org_id         = "acme"
  project_id     = "web"
  environment_id = harness_fme_environment.staging.id
  flag_name      = harness_fme_feature_flag.checkout.name

  definition = jsonencode({
    treatments        = [{ name = "on" }, { name = "off" }]
    defaultTreatment  = "off"
    defaultRule       = [{ treatment = "on", size = 10 }, { treatment = "off", size = 90 }]
    trafficAllocation = 100
  })
}
