resource "harness_chaos_hub_v2" "resilience" {
  org_id      = "acme"
  project_id  = "web"
  identity    = "resilience"
  name        = "Resilience"
  description = "Templates that every storefront team can use"
}

resource "harness_chaos_experiment_template" "pod_loss" {
  org_id       = "acme"
  project_id   = "web"
  hub_identity = harness_chaos_hub_v2.resilience.identity
  identity     = "pod-loss"
  name         = "Pod loss"

  spec {
    infra_type     = "KubernetesV2"
    cleanup_policy = "delete"

    faults {
      identity      = "pod-delete"
      name          = "delete-pods"
      is_enterprise = true

      values {
        name  = "TOTAL_CHAOS_DURATION"
        value = "30"
      }
    }

    vertices {
      name = "begin"
      start {
        faults {
          name = "delete-pods"
        }
      }
    }

    vertices {
      name = "finish"
      end {
        faults {
          name = "delete-pods"
        }
      }
    }
  }
}
