resource "harness_platform_infra_variable_set" "europe" {
  identifier = "europe"
  name       = "Europe"
  org_id     = "acme"
  project_id = "web"

  connector {
    connector_ref = "org.aws"
    type          = "aws"
  }

  environment_variable {
    key        = "AWS_REGION"
    value      = "eu-west-1"
    value_type = "string"
  }
}
