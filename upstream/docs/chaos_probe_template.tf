resource "harness_chaos_hub_v2" "resilience" {
  org_id      = "acme"
  project_id  = "web"
  identity    = "resilience"
  name        = "Resilience"
  description = "Templates that every storefront team can use"
}

resource "harness_chaos_probe_template" "storefront_up" {
  org_id       = "acme"
  project_id   = "web"
  hub_identity = harness_chaos_hub_v2.resilience.identity
  identity     = "storefront-up"
  name         = "Storefront is up"
  type         = "httpProbe"

  http_probe {
    url = "https://shop.example.com/health"
    method {
      get {
        criteria      = "=="
        response_code = "200"
      }
    }
  }

  run_properties {
    timeout  = "5s"
    interval = "2s"
  }
}
