resource "harness_cluster_orchestrator" "staging" {
  name             = "staging"
  cluster_endpoint = "https://staging.eks.example.com"
  k8s_connector_id = "staging_cluster_costs"
  region           = "eu-west-1"
}

resource "harness_cluster_orchestrator_config" "staging" {
  orchestrator_id = harness_cluster_orchestrator.staging.id

  distribution {
    base_ondemand_capacity      = 1
    ondemand_replica_percentage = 25
    strategy                    = "CostOptimized"
  }

  binpacking {
    disruption {
      criteria = "WhenEmpty"
      delay    = "5m"

      budget {
        nodes = "10%"
      }
    }
  }

  node_preferences {
    ttl = "72h"
  }
}
