resource "harness_platform_infra_provider" "billing" {
  type        = "billing"
  description = "Manages plans in the billing service"
}
