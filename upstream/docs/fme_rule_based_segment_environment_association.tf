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

resource "harness_fme_rule_based_segment" "paying" {
  org_id          = "acme"
  project_id      = "web"
  traffic_type_id = harness_fme_traffic_type.customer.id
  name            = "paying_customers"
}

resource "harness_fme_rule_based_segment_environment_association" "paying" {
  org_id         = "acme"
  project_id     = "web"
  environment_id = harness_fme_environment.staging.id
  segment_name   = harness_fme_rule_based_segment.paying.name

  definition_json = jsonencode({
    rules = [{
      condition = {
        combiner = "AND"
        matchers = [{ type = "IN_LIST_STRING", attribute = "plan", strings = ["team", "enterprise"] }]
      }
    }]
    excludedKeys = ["customer-demo"]
  })
}
