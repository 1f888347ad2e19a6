resource "harness_platform_secret_text" "kms_key_arn" {
  identifier                = "kms_key_arn"
  name                      = "ARN of the KMS key"
  org_id                    = "acme"
  project_id                = "web"
  secret_manager_identifier = "harnessSecretManager"
  value_type                = "Inline"
  value                     = "replace-me"
}

resource "harness_platform_connector_awskms" "aws_kms" {
  identifier         = "aws_kms"
  name               = "AWS KMS"
  org_id             = "acme"
  project_id         = "web"
  region             = "eu-west-1"
  arn_ref            = harness_platform_secret_text.kms_key_arn.id
  delegate_selectors = ["aws-prod"]

  credentials {
    inherit_from_delegate = true
  }
}
