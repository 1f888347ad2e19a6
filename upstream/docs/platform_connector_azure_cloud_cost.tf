resource "harness_platform_connector_azure_cloud_cost" "azure_costs" {
  identifier       = "azure_costs"
  name             = "Azure costs"
  org_id           = "acme"
  project_id       = "web"
  tenant_id        = "00000000-0000-0000-0000-000000000002"
  subscription_id  = "00000000-0000-0000-0000-000000000003"
  features_enabled = ["BILLING"]

  billing_export_spec {
    subscription_id      = "00000000-0000-0000-0000-000000000003"
    storage_account_name = "acmecosts"
    container_name       = "exports"
    directory_name       = "daily"
    report_name          = "actual-costs"
    billing_type         = "ACTUAL"
  }
}
