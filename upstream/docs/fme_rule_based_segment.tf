resource "harness_fme_traffic_type" "customer" {
  org_id     = "acme"
  project_id = "web"
  name       = "customer"
}

resource "harness_fme_rule_based_segment" "paying" {
  org_id          = "acme"
  project_id      = "web"
  traffic_type_id = harness_fme_traffic_type.customer.id
  name            = "paying_customers"
}
