resource "harness_governance_rule" "unused_volumes" {
  name           = "Unused volumes"
  cloud_provider = "AWS"
  rules_yaml     = <<-EOT
    policies:
      - name: unused-volumes
        resource: aws.ebs
        filters:
          - State: available
  EOT
}

resource "harness_governance_rule_set" "storage" {
  name           = "Storage waste"
  cloud_provider = "AWS"
  rule_ids       = [harness_governance_rule.unused_volumes.id]
}
