resource "harness_platform_connector_gcp_cloud_cost" "gcp_costs" {
  identifier            = "gcp_costs"
  name                  = "Google Cloud costs"
  org_id                = "acme"
  project_id            = "web"
  gcp_project_id        = "acme-billing"
  service_account_email = "cost-reader@example.com"
  features_enabled      = ["BILLING"]

  billing_export_spec {
    data_set_id = "billing"
    table_id    = "detailed_usage"
  }
}
