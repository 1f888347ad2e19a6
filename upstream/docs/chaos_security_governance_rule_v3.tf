resource "harness_chaos_security_governance_condition_v3" "payments" {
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

resource "harness_chaos_security_governance_rule_v3" "office_hours" {
  org_id         = "acme"
  project_id     = "web"
  name           = "Spare payments in office hours"
  condition_ids  = [harness_chaos_security_governance_condition_v3.payments.id]
  user_group_ids = ["_project_all_users"]

  time_windows {
    time_zone  = "UTC"
    start_time = 1798794000000
    duration   = "8h"

    recurrence {
      type  = "Daily"
      until = -1
    }
  }
}
