resource "harness_platform_connector_aws" "aws_prod" {
  identifier = "aws_prod"
  name       = "AWS production"
  org_id     = "acme"
  project_id = "web"

  oidc_authentication {
    iam_role_arn = "arn:aws:iam::111122223333:role/web-delivery"
    region       = "eu-west-1"
  }
}
