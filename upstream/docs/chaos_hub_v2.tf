resource "harness_chaos_hub_v2" "resilience" {
  org_id      = "acme"
  project_id  = "web"
  identity    = "resilience"
  name        = "Resilience"
  description = "Templates that every storefront team can use"
}
