resource "harness_platform_db_schema" "orders" {
  identifier = "orders"
  name       = "Orders"
  org_id     = "acme"
  project_id = "web"

  schema_source {
    connector = "org.github"
    repo      = "storefront"
    location  = "db/changelog.yaml"
  }
}
