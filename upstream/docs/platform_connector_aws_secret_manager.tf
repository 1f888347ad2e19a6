resource "harness_platform_connector_aws_secret_manager" "aws_secrets" {
  identifier         = "aws_secrets"
  name               = "AWS Secrets Manager"
  org_id             = "acme"
  project_id         = "web"
  region             = "eu-west-1"
  secret_name_prefix = "web"
  delegate_selectors = ["aws-prod"]

  credentials {
    assume_role {
      role_arn = "arn:aws:iam::111122223333:role/web-secrets"
      duration = 3600
    }
  }
}
