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

resource "harness_governance_rule_enforcement" "nightly" {
  name               = "Nightly storage check"
  description        = "Reports volumes that nothing uses"
  cloud_provider     = "AWS"
  rule_ids           = [harness_governance_rule.unused_volumes.id]
  rule_set_ids       = [harness_governance_rule_set.storage.id]
  execution_schedule = "0 0 2 * * ?"
  execution_timezone = "UTC"
  target_accounts    = ["111122223333"]
  target_regions     = ["eu-west-1"]
  is_dry_run         = true
}
