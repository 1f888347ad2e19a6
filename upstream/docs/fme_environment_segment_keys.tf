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

resource "harness_fme_segment" "beta" {
  org_id          = "acme"
  project_id      = "web"
  traffic_type_id = harness_fme_traffic_type.customer.id
  name            = "beta_customers"
  description     = "Customers who asked for early access"
}

resource "harness_fme_segment_environment_association" "beta" {
  org_id         = "acme"
  project_id     = "web"
  environment_id = harness_fme_environment.staging.id
  segment_name   = harness_fme_segment.beta.name
}

resource "harness_fme_environment_segment_keys" "beta" {
  org_id         = "acme"
  project_id     = "web"
  environment_id = harness_fme_environment.staging.id
  segment_name   = harness_fme_segment_environment_association.beta.segment_name
  keys           = ["customer-1042", "customer-2210"]
}
