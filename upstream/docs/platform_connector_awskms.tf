resource "harness_platform_connector_awskms" "aws_kms" {
  identifier         = "aws_kms"
  name               = "AWS KMS"
  org_id             = "acme"
  project_id         = "web"
  region             = "eu-west-1"
  arn_ref            = "org.kms_key_arn"
  delegate_selectors = ["aws-prod"]

  credentials {
    inherit_from_delegate = true
  }
}
