resource "harness_fme_traffic_type" "customer" {
  org_id     = "acme"
  project_id = "web"
  name       = "customer"
}

resource "harness_fme_large_segment" "newsletter" {
  org_id          = "acme"
  project_id      = "web"
  traffic_type_id = harness_fme_traffic_type.customer.id
  name            = "newsletter_readers"
  description     = "Everyone on the mailing list"
}
