resource "harness_platform_connector_awscc" "aws_costs" {
  identifier       = "aws_costs"
  name             = "AWS costs"
  org_id           = "acme"
  project_id       = "web"
  account_id       = "111122223333"
  features_enabled = ["BILLING", "VISIBILITY"]
  report_name      = "hourly-costs"
  s3_bucket        = "acme-cost-reports"

  cross_account_access {
    role_arn    = "arn:aws:iam::111122223333:role/cost-reader"
    external_id = "acme-costs"
  }
}
