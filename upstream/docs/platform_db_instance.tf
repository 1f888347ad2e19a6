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

resource "harness_platform_db_instance" "staging" {
  identifier = "orders_staging"
  name       = "Orders in staging"
  org_id     = "acme"
  project_id = "web"
  schema     = harness_platform_db_schema.orders.id
  connector  = "staging_postgres"
  branch     = "main"
  context    = "staging"
}
