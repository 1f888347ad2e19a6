resource "harness_platform_variables" "region" {
  identifier = "region"
  name       = "Region"
  org_id     = "acme"
  project_id = "web"
  type       = "String"

  spec {
    value_type  = "FIXED"
    fixed_value = "eu-west-1"
  }
}
