resource "harness_chaos_hub_v2" "resilience" {
  org_id      = "acme"
  project_id  = "web"
  identity    = "resilience"
  name        = "Resilience"
  description = "Templates that every storefront team can use"
}

resource "harness_chaos_fault_template" "flush_cache" {
  org_id          = "acme"
  project_id      = "web"
  hub_identity    = harness_chaos_hub_v2.resilience.identity
  identity        = "flush-cache"
  name            = "Flush the cache"
  category        = ["Kubernetes"]
  infrastructures = ["KubernetesV2"]

  spec {
    chaos {
      fault_name = "byoc-injector"
      kubernetes {
        image = "registry.example.com/chaos/flush-cache:1.4"
        args  = ["--all"]
      }
    }
  }
}
