resource "harness_platform_connector_jdbc" "orders_db" {
  identifier = "orders_db"
  name       = "Orders database"
  org_id     = "acme"
  project_id = "web"
  url        = "jdbc:postgresql://db.example.com:5432/orders"

  credentials {
    username_password {
      username     = "migrations"
      password_ref = "orders_db_password"
    }
  }
}
