resource "harness_platform_secret_text" "orders_db_password" {
  identifier                = "orders_db_password"
  name                      = "Orders database password"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_jdbc" "orders_db" {
  identifier = "orders_db"
  name       = "Orders database"
  org_id     = "acme"
  project_id = "web"
  url        = "jdbc:postgresql://db.example.com:5432/orders"

  credentials {
    username_password {
      username     = "migrations"
      password_ref = harness_platform_secret_text.orders_db_password.id
    }
  }
}
