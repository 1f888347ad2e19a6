resource "harness_chaos_hub_v2" "resilience" {
  org_id      = "acme"
  project_id  = "web"
  identity    = "resilience"
  name        = "Resilience"
  description = "Templates that every storefront team can use"
}

resource "harness_chaos_action_template" "cool_down" {
  org_id       = "acme"
  project_id   = "web"
  hub_identity = harness_chaos_hub_v2.resilience.identity
  identity     = "cool-down"
  name         = "Cool down"
  type         = "delay"

  delay_action {
    duration = "45s"
  }
}
