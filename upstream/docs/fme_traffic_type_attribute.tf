resource "harness_fme_traffic_type" "customer" {
  org_id     = "acme"
  project_id = "web"
  name       = "customer"
}

resource "harness_fme_traffic_type_attribute" "plan" {
  org_id           = "acme"
  project_id       = "web"
  traffic_type_id  = harness_fme_traffic_type.customer.id
  identifier       = "plan"
  display_name     = "Plan"
  data_type        = "string"
  suggested_values = ["free", "team", "enterprise"]
}
