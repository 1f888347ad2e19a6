resource "harness_platform_organization" "payments" {
  identifier  = "payments"
  name        = "Payments"
  description = "Teams that take and move money."
  tags        = ["cost-centre:4100"]
}
