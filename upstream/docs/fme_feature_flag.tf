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
