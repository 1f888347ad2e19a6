resource "harness_chaos_security_governance_condition" "payments" {
  org_id     = "acme"
  project_id = "web"
  name       = "Faults in payments"
  infra_type = "KubernetesV2"

  fault_spec {
    operator = "EQUAL_TO"
    faults {
      fault_type = "FAULT"
      name       = "*"
    }
  }

  k8s_spec {
    application_spec {
      operator = "EQUAL_TO"
      workloads {
        namespace = "payments"
      }
    }
  }
}
